-- How empires begin, spread and grow great.
local percent = require "chronicle.percent"

define.tale "founding" { on = "empire_founded", weight = 40, wording = {
  "{empire_title} was [founded|proclaimed] {where}, with its seat at {empire_capital}.",
  "a new power arose {where}: {empire_title}.",
} }

define.tale "first_realm" { on = "empire_founded", when = { cause = "start" }, weight = 30, wording = {
  "the {empire_people} built {empire_capital} {where}, and from it grew {empire_title}.",
  "{empire_title} began {where}.",
  "{where}, a few {empire_people} families [gathered|banded together] as {empire_title}.",
  "{empire_capital}, {where}, was the first seat of {empire_title}.",
  "{empire_title} was no more than {empire_capital} and the fields around it, {where}.",
  "{where} lay {empire_title}, a realm of the {empire_people}.",
  "the founders of {empire_title} chose a home {where}.",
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
  "pioneers {where} broke with {rival} and declared {empire_title}.",
} }

---@param event table
---@param world World
---@return number
local function split_weight(event, world)
  return 8 + 7 * percent(world, event.hexes)
end

define.tale "civil_war" { on = "empire_split", weight = split_weight, wording = {
  "{rival} broke in two. {part} of it went its own way as {empire_title}, ruled from {empire_capital}.",
  "two heirs claimed the throne of {rival}. One of them made off with {part} of the realm, and called it {empire}.",
  "{rival} had grown too wide to govern, and {provinces} broke away as {empire_title}.",
  "the lords of {empire_capital} renounced {rival} and carried {part} of its land into the new {title}.",
  "a rebellion {where} cost {rival} {part} of its land. The rebels named their country {empire}.",
  "an army of {rival} crowned its own general at {empire_capital}, and {empire_title} was born with {provinces}.",
}, details = function(event, world) return { title = world.empires[event.empire].title } end }

define.tale "revolt" { on = "empire_split", when = { cause = "culture" }, weight = split_weight, wording = {
  "the {empire_people} rose against {rival}, and {provinces} won their freedom as {empire_title}.",
  "{rival} lost {part} of its land when its {empire_people} subjects proclaimed {empire_title} at {empire_capital}.",
  "the {empire_people} would take no more orders from their {rival_people} masters. They tore {part} of {rival} "
    .. "away, and named it {empire}.",
  "a revolt begun at {empire_capital} swept the {empire_people} lands of {rival}, and made of them {empire_title}.",
  "{rival} came apart where one tongue met another: the {empire_people} left it to form {empire_title}.",
  "the {empire_people} drove out the governors of {rival} and set up {empire_title}, with {provinces}.",
  "a new tax was one too many for the {empire_people} of {rival}. By winter {empire_title} had its own flag.",
  "{empire_capital} shut its gates on the envoys of {rival}, and the {empire_people} country followed it, as {empire}.",
  "the {empire_people} found an heir to their old chiefs, and quit {rival} to found {empire_title}.",
} }

define.tale "greatness" { on = "empire_great", weight = 36, wording = {
  "{empire}, which now held {part} of the world, began to call itself {empire_title}.",
  "{empire} had outgrown its old name, and heralds at {empire_capital} proclaimed {empire_title}.",
  "{empire} counted {provinces}, and took the style of {empire_title}.",
  "the ruler of {empire} was crowned anew at {empire_capital}, as head of {empire_title}.",
  "the mints of {empire_capital} struck a new name on their coins. {empire} had become {empire_title}.",
  "{empire}, with {provinces} paying it tribute, declared itself {empire_title}.",
} }

---@param event table
---@param world World
---@return number
local function shore_weight(event, world)
  if world.empires[event.empire].city_state then return 2 end
  return 2 + 6 * math.sqrt(math.min(percent(world, world.body_size[event.cell]), 10))
end

define.tale "colony" { on = "colony_founded", weight = shore_weight, wording = {
  "ships from {empire} [crossed the sea|found new land] and left settlers {where}.",
  "{empire} planted a colony overseas, {where}.",
  "{empire_people} sailors raised the banner of {empire} far from home, {where}.",
  "colonists from {empire} took ship, and built their first houses {where}.",
  "an expedition from {empire_capital} claimed land across the water for {empire}, {where}.",
  "a storm blew a fleet from {empire} off its course. The crews landed {where}, and stayed.",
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
