-- How empires begin, spread and grow great.
local realms = require "chronicle.realms"

define.tale "founding" { on = "empire_founded", weight = 40, wording = {
  "{empire_title} was [founded|proclaimed] {where}, with its seat at {empire_capital}.",
  "a new power arose {where}: {empire_title}.",
  "{empire_title} took its place among the realms, ruled from {empire_capital}.",
  "{empire_ruler} held court at {empire_capital}, as the first ruler of {empire_title}.",
  "the banner of {empire_title} was first flown {where}.",
  "{empire_capital}, {where}, became the capital of {empire_title}.",
} }

define.tale "first_realm" { on = "empire_founded", when = { cause = "start" }, weight = 30, wording = {
  "the {empire_people} built {empire_capital} {where}, and from it grew {empire_title}.",
  "{empire_title} began {where}.",
  "{where}, a few {empire_people} families [gathered|banded together] as {empire_title}.",
  "{empire_ruler} led the first people of {empire_title} to a home {where}.",
  "{empire_capital}, {where}, was the first seat of {empire_title}.",
  "{empire_title} was no more than {empire_capital} and the fields around it, {where}.",
  "{where} lay {empire_title}, a realm of the {empire_people}.",
  "the first name in the annals of {empire_title} is that of {empire_ruler}, who ruled {where}.",
  "the founders of {empire_title} chose a home {where}.",
  "{empire_title} counted its years from the day when {empire_ruler} [walled|ploughed the bounds of] {empire_capital}.",
  "the hearths of {empire_title} were lit {where}.",
  "{empire_ruler} of the {empire_people} took the land {where}, and called it {empire}.",
  "a hall {where} was all the palace that {empire_title} had.",
  "the people who would make {empire_title} kept their herds {where}.",
} }

define.tale "free_city" { on = "empire_founded", when = { cause = "city_state" }, weight = 3, wording = {
  "{empire} stood {where}.",
  "{empire_name}, {where}, [kept its own laws|governed itself].",
} }

define.tale "splinter" { on = "empire_founded", when = { cause = "splinter" }, weight = 4, wording = {
  "settlers from {rival} [stopped sending tribute home|refused its taxes] and founded {empire_title} {where}.",
  "a frontier town of {rival}, {empire_capital}, chose a ruler of its own. So began {empire_title}.",
  "exiles from {rival} [made a new home|settled] {where}, and called it {empire}.",
  "{empire_title} was [founded|raised up] {where} by people who had had enough of {rival}.",
  "a governor sent out by {rival} kept the new land instead, and named it {empire}.",
  "{empire_ruler} would not kneel to {rival}, and set up {empire_title} {where}.",
  "pioneers {where} broke with {rival} and declared {empire_title}.",
} }

---@param event table
---@param world World
---@return number
local function split_weight(event, world)
  return 8 + 7 * realms.percent(world, event.hexes)
end

---@param name string
---@param cause string?
---@param recalled string
---@param texts string[]
local function split(name, cause, recalled, texts)
  define.tale(name) {
    on = "empire_split", when = { cause = cause }, weight = split_weight, recalled = recalled, wording = texts,
    details = function(event, world) return { title = world.empires[event.empire].title } end,
  }
end

split("civil_war", nil, "the loss of {empire}", {
  "{rival} broke in two. {part} of it went its own way as {empire_title}, ruled from {empire_capital}.",
  "{provinces} broke away from {rival}, which had grown too wide to govern, and became {empire_title}.",
  "the lords of {empire_capital} renounced {rival_ruler} and carried {part} of {rival} into {empire_title}.",
  "a rebellion {where} cost {rival} {part} of its land. The rebels named their country {empire}.",
  "an army of {rival} crowned its general, {empire_ruler}, and {empire_title} was born with {provinces}.",
  "{empire_ruler}, who governed {provinces} for {rival}, stopped sending the taxes, and ruled them as {empire}.",
  "orders from {rival} no longer reached {empire_capital}, and {part} of the realm became {empire_title}.",
})

split("revolt", "culture", "the revolt of the {empire_people}", {
  "the {empire_people} rose against {rival}, and {provinces} won their freedom as {empire_title}.",
  "{rival} lost {part} of its land when its {empire_people} subjects proclaimed {empire_title} at {empire_capital}.",
  "the {empire_people} would take no more orders from their {rival_people} masters. They tore {part} of {rival} "
    .. "away, and named it {empire}.",
  "a revolt led by {empire_ruler} swept the {empire_people} lands of {rival}, and made of them {empire_title}.",
  "{rival} came apart where one tongue met another: the {empire_people} left it to form {empire_title}.",
  "the {empire_people} drove out the governors of {rival} and set up {empire_title}, with {provinces}.",
  "a new tax was one too many for the {empire_people} of {rival}. By winter {empire_title} had its own flag.",
  "{empire_capital} shut its gates on the envoys of {rival}, and the {empire_people} country followed it, as {empire}.",
  "the {empire_people} found in {empire_ruler} an heir to their old chiefs, and quit {rival} to found {empire_title}.",
  "the {empire_people} quit {rival}, whose ruler had never learned their speech, and made {provinces} into {empire}.",
  "the {empire_people} levies of {rival} marched home without leave, and raised the banner of {empire} {where}.",
})

split("holy_revolt", "faith", "the revolt of {empire}", {
  "the followers of {empire_faith} would no longer obey {rival}, and made {provinces} into {empire_title}.",
  "{rival} split along the line between two altars, and {empire_title} was proclaimed for {empire_faith}.",
  "{empire_ruler} took up arms for {empire_faith}, and led {part} of {rival} away as {empire}.",
  "priests of {empire_faith} preached against the court of {rival}, until {empire_capital} rose and founded {empire}.",
  "{rival} could not make its subjects pray alike, and {provinces} left it to become {empire_title}.",
})

split("hunger_revolt", "hardship", "the revolt of {empire}", {
  "after {following}, {part} of {rival} would pay no more, and rose as {empire_title}.",
  "{empire_ruler} raised {provinces} against {rival}, which had sent no help during {following}. So began {empire}.",
  "the anger left by {following} broke {rival}, and out of it came {empire_title}.",
  "ruined farmers marched on {empire_capital}, and made it the seat of {empire_title}, with {part} of {rival}.",
  "hard times turned {provinces} against {rival}, and they set up {empire_title}.",
})

split("succession_war", "succession", "the war of the heirs", {
  "{empire_ruler} refused to accept {rival_ruler} on the throne of {rival}, and made off with {part} of it "
    .. "as {empire}.",
  "two heirs claimed {rival}. {rival_ruler} kept the name, and {empire_ruler} took {provinces} "
    .. "and called them {empire}.",
  "{following} left {rival} with two courts, and that of {empire_ruler} became {empire_title}.",
  "the lords of {empire_capital} crowned {empire_ruler} against {rival_ruler}, and {rival} was divided with {empire}.",
  "the quarrel over the crown of {rival} was settled with a border: {part} of the land went to {empire_title}.",
})

define.tale "greatness" { on = "empire_great", weight = 36, wording = {
  "{empire}, which now held {part} of the world, began to call itself {empire_title}.",
  "heralds at {empire_capital} proclaimed {empire_title}, for {empire} had outgrown its old name.",
  "{empire} counted {provinces}, and took the style of {empire_title}.",
  "{empire_ruler} of {empire} was crowned anew at {empire_capital}, as head of {empire_title}.",
  "the mints of {empire_capital} struck a new name on their coins. {empire} had become {empire_title}.",
  "{empire}, with {provinces} paying it tribute, declared itself {empire_title}.",
} }

---@param event table
---@param world World
---@return number
local function shore_weight(event, world)
  if world.empires[event.empire].city_state then return 2 end
  return 2 + 6 * math.sqrt(math.min(realms.percent(world, world.body_size[event.cell]), 10))
end

define.tale "colony" { on = "colony_founded", weight = shore_weight, wording = {
  "ships from {empire} [crossed the sea|found new land] and left settlers {where}.",
  "{empire} planted a colony overseas, {where}.",
  "{empire_people} sailors raised the banner of {empire} far from home, {where}.",
  "colonists from {empire} took ship, and built their first houses {where}.",
  "an expedition from {empire_capital} claimed land across the water for {empire}, {where}.",
  "a storm blew a fleet from {empire} off its course. The crews landed {where}, and stayed.",
  "{empire_ruler} of {empire} fitted out ships, and their crews settled {where}.",
  "traders from {empire} wintered overseas, {where}, and their camp became a colony.",
} }

define.tale "invasion" { on = "colony_founded", when = { cause = "invasion" }, weight = shore_weight, wording = {
  "a fleet from {empire} fell upon {rival} and seized a harbour in the {north}.",
  "{empire} put an army ashore in {rival}, {where}.",
  "{rival} woke to find the ships of {empire} drawn up on its beaches.",
  "raiders from {empire} crossed the sea to {rival}, and did not go home.",
} }

define.tale "restoration" { on = "empire_restored", weight = 40, wording = {
  "{empire_title} rose again, {where}.",
} }
