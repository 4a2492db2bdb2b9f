-- Wars, and what is lost in them.
local percent = require "chronicle.percent"
local wording = require "chronicle.wording"

local SKIRMISH = 0.3 -- percent of the land: a smaller war is not recorded

---@param event table
---@param world World
---@return number
local function war_weight(event, world)
  local taken = percent(world, event.hexes)
  return taken >= SKIRMISH and 12 * taken or 0
end

---@param name string
---@param when table
---@param texts string[]
local function war(name, when, texts)
  define.tale(name) { on = "war_ended", when = when, weight = war_weight, wording = texts }
end

war("peace", { outcome = "peace" }, {
  "{empire} and {rival} made peace after {years} of war, in which {rival} had lost {provinces}.",
  "{rival} accepted the loss of {provinces} to {empire}, ending a war that had begun in {since}.",
  "the war between {empire} and {rival} burned out {where}, leaving {empire} the richer by {provinces}.",
  "{empire} called its armies home from {rival}, having won {provinces} in {years}.",
  "a treaty gave {empire} the {provinces} that it had wrested from {rival} since {since}.",
})

war("won_by_numbers", { outcome = "peace", cause = "houses" }, {
  "{rival} came to terms with {empire}. It had fought well since {since}, but its enemy had more villages to draw "
    .. "on, and took {provinces}.",
  "{empire} ended a war of {years} with {rival}, in which sheer numbers had won it {provinces}.",
  "{rival}, outnumbered from the start, gave up {provinces} to {empire} after {years} of fighting.",
  "{rival} ran out of soldiers before {empire} did, and bought peace with {provinces}.",
  "envoys from {rival} sued for peace, and {empire} kept the {provinces} that its larger armies had won since {since}.",
})

war("won_by_arms", { outcome = "peace", cause = "deposits" }, {
  "{rival} yielded {provinces} to {empire}, whose better-armed soldiers had pressed it since {since}.",
  "{empire} made peace with {rival}. Its mines and herds had kept an army in the field for {years}, and won it "
    .. "{provinces}.",
})

war("reversal", { outcome = "reversal" }, {
  "the tide turned against {empire}, which in {years} had taken {provinces} from {rival}.",
  "{rival} at last struck back at {empire}, to which it had lost {provinces} since {since}.",
  "the long advance of {empire} into {rival} was halted {where}, after {years} and {provinces}.",
  "{rival} won a victory over {empire}, after {years} of defeats that had cost it {provinces}.",
  "the luck of {empire} ran out. It had won {provinces} from {rival}, and now had to defend them.",
})

war("war_cut_short", { outcome = "fall" }, {
  "{empire} fought its last battle with {rival}, from which it had taken {provinces} since {since}.",
  "the war of {empire} against {rival} came to an end, after {years} and the conquest of {provinces}.",
})

---@param event table
---@param world World
---@return number
local function capital_weight(event, world)
  return 1 + 6 * math.min(percent(world, world.empires[event.empire].size), 8)
end

define.tale "capital_given_up" { on = "capital_lost", weight = capital_weight, wording = {
  "{empire} lost {city}, and made {empire_capital} its capital.",
} }

define.tale "capital_taken" { on = "capital_lost", when = { cause = "war" }, weight = capital_weight, wording = {
  "{rival} [stormed|took] {city}, and the court of {empire} fled to {empire_capital}.",
  "{city}, the capital of {empire}, opened its gates to {rival}, and the court moved to {empire_capital}.",
  "the soldiers of {rival} marched into {city}, and {empire} had to be ruled from {empire_capital}.",
  "{empire} lost its capital, {city}, to {rival}, but fought on from {empire_capital}.",
  "the rulers of {empire} left {city} to the army of {rival}, and carried the treasury to {empire_capital}.",
  "{city} fell to {rival}. What remained of {empire} rallied at {empire_capital}.",
  "{rival} starved {city} into surrender, and {empire_capital} became the seat of {empire}.",
  "a traitor let {rival} into {city}. The crown of {empire} was smuggled out to {empire_capital}.",
} }

define.tale "capital_revolts" { on = "capital_lost", when = { cause = "split" }, weight = capital_weight, wording = {
  "{city} itself [joined|declared for] the rebels, and the court of {empire} withdrew to {empire_capital}.",
  "the government of {empire}, driven from {city} by the rising, settled at {empire_capital}.",
} }

---@param event table
---@param world World
---@return number
local function fall_weight(event, world)
  local empire = world.empires[event.empire]
  return (empire.city_state and 7 or 2) + 7 * percent(world, empire.peak)
end

---@param event table
---@param world World
---@return table
local function lifetime(event, world)
  local empire = world.empires[event.empire]
  local peak, words = percent(world, empire.peak), tuning.chronicle_words
  return {
    -- The age of one of the first realms would only repeat the date.
    lifetime = empire.founded > 0 and wording.counted(math.max(world.turn - empire.founded, 1), words.years),
    peak_part = peak >= 4 and wording.part(peak / 100),
    years = event.since ~= nil and event.since < world.turn and wording.counted(world.turn - event.since, words.years),
  }
end

define.tale "vanishing" { on = "empire_fell", weight = fall_weight, details = lifetime, wording = {
  "{empire_title} came to an end, after {lifetime}.",
  "{empire} vanished from the map.",
} }

define.tale "conquest" {
  on = "empire_fell", when = { cause = "war" }, weight = fall_weight, details = lifetime, wording = {
    "{rival} took the last stronghold of {empire}, {where}. The realm had stood for {lifetime}.",
    "{empire}, which had once ruled {peak_part} of the world, was [swallowed|finished off] by {rival}.",
    "{empire_title} fell to {rival} after {years} of war.",
    "the last ruler of {empire} surrendered to {rival}.",
    "{rival} put an end to {empire}, {lifetime} after its founding.",
    "{empire} made its last stand {where}, and {rival} struck its name from the map.",
    "nothing was left of {empire}: {rival} had overrun the last of it.",
  },
}

define.tale "free_city_taken" {
  on = "empire_fell", weight = fall_weight, details = lifetime,
  when = function(event, world) return event.cause == "war" and world.empires[event.empire].city_state end,
  wording = {
    "{empire} lost its liberty to {rival}.",
    "{rival} breached the walls of {empire_name} and ended its days as a free city.",
    "{empire_name}, a free city {where}, handed its keys to {rival}.",
  },
}
