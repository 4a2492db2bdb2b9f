-- How empires begin, spread and grow great.
local realms = require "chronicle.realms"

local LEAST_REVOLT = 8 -- hexes: fewer that break away are no civil war
local HALVED = 0.3     -- the share of a realm from which it breaks "in two"

define.tale "founding" { on = "empire_founded", weight = 40, wording = {
  "{empire_title} was [founded|proclaimed] {where}, with its seat at {empire_capital}.",
  "a new power arose {where}: {empire_title}.",
  "{empire_title} took its place among the realms, ruled from {empire_capital}.",
  "{empire_ruler} held court at {empire_capital}, as the first ruler of {empire_title}.",
  "the banner of {empire_title} was first flown {where}.",
  "{empire_capital}, {where}, became the capital of {empire_title}.",
} }

define.tale "first_realm" { on = "empire_founded", when = { cause = "start" }, weight = 30, wording = {
  "the {empire_people} [built|raised|laid out] {empire_capital} {where}, and from it [grew|came] {empire_title}.",
  "{empire_title} [began|arose|took root|had its beginning] {where}.",
  "{where}, a few {empire_people} [families|households] [gathered|banded together] as {empire_title}.",
  "{empire_ruler} [led|brought|guided] the first [people|settlers] of {empire_title} to a home {where}.",
  "{empire_capital}, {where}, was the [first|earliest] [seat|capital] of {empire_title}.",
  "{empire_title} was [no more than|only|merely] {empire_capital} and the [fields|land] around it, {where}.",
  "{where} [lay|stood] {empire_title}, a [realm|homeland] of the {empire_people}.",
  "the [first|oldest] name in the [annals|songs] of {empire_title} is that of {empire_ruler}, who ruled {where}.",
  "the [founders|elders|forebears] of {empire_title} [chose|found|made] a home {where}.",
  "{empire_title} [counted|reckoned] its years from the [day|spring] when {empire_ruler} [walled|ploughed the bounds "
    .. "of|marked out|named] {empire_capital}.",
  "the [hearths|first fires|lamps] of {empire_title} were [lit|kindled] {where}.",
  "{empire_ruler} of the {empire_people} [took|claimed|settled] the land {where}, and [called|named] it {empire}.",
  "[a hall|a longhouse|a ring of huts] {where} was all the [palace|court] that {empire_title} had.",
  "the people who would [make|build] {empire_title} [kept their herds|hunted|pitched their tents] {where}.",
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
  return (event.hexes < LEAST_REVOLT and 1 or 8) + 7 * realms.percent(world, event.hexes)
end

---@param name string
---@param when table|function|nil
---@param recalled string
---@param texts string[]
local function split(name, when, recalled, texts)
  define.tale(name) {
    on = "empire_split", when = when, weight = split_weight, recalled = recalled, wording = texts,
    details = function(event, world)
      return {
        title = world.empires[event.empire].title, halves = (event.share or 0) >= HALVED and "two",
        crown = realms.is_hereditary(world.empires[event.rival]) and "crown",
      }
    end,
  }
end

split("civil_war", nil, "the loss of {empire}", {
  "{rival} [broke|split] in {halves}, and {part} of it went its own way as {empire_title}.",
  "{land} [broke away from|threw off|renounced] {rival}, and [became|were proclaimed] {empire_title}.",
  "the lords of {empire_capital} [renounced|defied] {rival_ruler} and [carried|took] {part} of {rival} into "
    .. "{empire_title}.",
  "a [rebellion|rising] {where} cost {rival} {part} of its land, which the rebels [named|called] {empire}.",
  "an army of {rival} [acclaimed|raised up] its general, {empire_ruler}, and {empire_title} [was born|began] with "
    .. "{land}.",
  "{empire_ruler}, who governed {land} for {rival}, [stopped sending|kept] the taxes, and [ruled|held] them "
    .. "as {empire}.",
  "[orders|decrees] from {rival} were no longer [heeded|read] at {empire_capital}, and {part} of the realm became "
    .. "{empire_title}.",
})

split("revolt", { cause = "culture" }, "the revolt of the {empire_people}", {
  "the {empire_people} [rose|rebelled|took arms] against {rival}, and {land} [broke free|declared themselves free] as "
    .. "{empire_title}.",
  "{rival} lost {part} of its land when its {empire_people} subjects [proclaimed|set up|declared] {empire_title} at "
    .. "{empire_capital}.",
  "the {empire_people} would [take no more orders from|no longer serve] their {rival_people} masters, and [tore|cut] "
    .. "{empire} out of {rival}.",
  "a [revolt|rising] led by {empire_ruler} [swept|ran through] the {empire_people} lands of {rival}, and made of them "
    .. "{empire_title}.",
  "{rival} [came apart|cracked] where one [tongue|people] met another: the {empire_people} left it to [form|found] "
    .. "{empire_title}.",
  "the {empire_people} [drove out|expelled] the [governors|tax gatherers] of {rival} and set up {empire_title}, with "
    .. "{land}.",
  "the {empire_people} of {rival} [tired|had had enough] of foreign [rule|lords], and by [winter|harvest] "
    .. "{empire_title} had its own flag.",
  "{empire_capital} [shut|barred] its gates on the [envoys|officers] of {rival}, and the {empire_people} country "
    .. "followed it, as {empire}.",
  "the {empire_people} found in {empire_ruler} [a leader|a champion] of their own, and [quit|left] {rival} to found "
    .. "{empire_title}.",
  "the {empire_people} [quit|deserted] {rival}, whose court [did not speak their tongue|was foreign to them], and made "
    .. "{land} into {empire}.",
  "the {empire_people} [levies|regiments] of {rival} [marched home|mutinied], and raised the banner of "
    .. "{empire} {where}.",
})

split("holy_revolt", { cause = "faith" }, "the revolt of {empire}", {
  "the [followers|faithful] of {empire_faith} would no longer [obey|serve] {rival}, and made {land} into "
    .. "{empire_title}.",
  "{rival} [split|broke] along the line between two [altars|creeds], and {empire_title} was proclaimed for "
    .. "{empire_faith}.",
  "{empire_ruler} [took up arms|rose] for {empire_faith}, and [led|drew] {part} of {rival} away as {empire}.",
  "priests of {empire_faith} [preached|thundered] against the court of {rival}, until {empire_capital} rose "
    .. "and founded "
    .. "{empire}.",
  "{rival} could not make its subjects [pray|worship] alike, and {land} [left|quit] it to become {empire_title}.",
})

-- Hardship is given as the cause only when there is one to name.
split("hunger_revolt", function(event, world)
  local cause = event.cause == "hardship" and world.events[event.because]
  return cause and cause._recalled
end, "the revolt of {empire}", {
  "after {following}, {part} of {rival} would [pay|obey] no more, and rose as {empire_title}.",
  "{empire_ruler} raised {land} against {rival}, which was [blamed|cursed] for {following}, and so began {empire}.",
  "the [anger|bitterness] left by {following} broke {rival}, and out of it came {empire_title}.",
})

split("succession_war", { cause = "succession" }, "the loss of {empire}", {
  "{empire_ruler} [refused to accept|would not have] {rival_ruler} at the head of {rival}, and [made off with|seized] "
    .. "{part} of it as {empire}.",
  "two [rivals|claimants] [wanted|laid claim to] {rival}: {rival_ruler} kept the name, and {empire_ruler} took {land} "
    .. "and called them {empire}.",
  "{following} left {rival} with two [courts|governments], and that of {empire_ruler} [became|grew into] "
    .. "{empire_title}.",
  "the lords of {empire_capital} [set up|backed] {empire_ruler} against {rival_ruler}, and {rival} [broke|split], "
    .. "giving birth to {empire}.",
  "the [quarrel|dispute] over the {crown} of {rival} [drew a border|split the realm], and {part} of the land went to "
    .. "{empire_title}.",
})

split("small_secession", function(event) return event.hexes < LEAST_REVOLT end, "the loss of {empire}", {
  "{empire_capital} [quietly |]slipped out of the hands of {rival}, and called itself {empire_title}.",
  "a corner of {rival}, {land} in all, [went its own way|stopped paying its dues] as {empire}.",
})

define.tale "greatness" { on = "empire_great", weight = 36, wording = {
  "{empire}, which now [held|ruled] {part} of the world, [began to call|styled|proclaimed] itself {empire_title}.",
  "[heralds|criers] at {empire_capital} [proclaimed|announced] {empire_title}, for {empire} had outgrown its old name.",
  "{empire} [counted|had grown to|stretched over] {land}, and [took|assumed] the [style|name] of {empire_title}.",
  "{empire_ruler} of {empire} was [hailed|acclaimed|installed] anew at {empire_capital}, as head of {empire_title}.",
  "the [mints|moneyers] of {empire_capital} [struck|stamped] a [new|prouder] name on their coins, that of "
    .. "{empire_title}.",
  "{empire}, with {land} [paying it taxes|under its law|in its keeping], [declared|renamed] itself {empire_title}.",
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
