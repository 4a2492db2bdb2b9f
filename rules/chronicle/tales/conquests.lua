-- The wars of a world where neighbours always fight, and what is lost in any war.
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

local LEAST_STANDING = 1 -- percent of the land: a smaller realm's capital moves unrecorded
local SKIRMISH = 0.3 -- percent of the land: a smaller war is not recorded

---@param event table
---@param world World
---@return number
local function war_weight(event, world)
  local taken = realms.percent(world, event.hexes)
  return taken >= SKIRMISH and 12 * taken or 0
end

---@param event table
---@param world World
---@return table names of the rulers who led each side through the whole war, if one did
local function leaders(event, world)
  local names = {}
  if defined("family", "rulers") then
    for name, id in pairs({ victor = event.empire, loser = event.rival }) do
      local ruler = world:ruler_of(id)
      names[name] = ruler and ruler.began <= event.since and ruler.name or nil
    end
  end
  return names
end

---@param name string
---@param when table|function
---@param texts string[]
local function war(name, when, texts)
  define.tale(name) { on = "war_ended", when = when, weight = war_weight, wording = texts, details = leaders }
end

-- A war is told some time after its last battle, so these say what was taken, and never what is still held.
war("peace", { outcome = "peace" }, {
  "the war between {empire} and {rival} was [over|done], and in {years} {rival} had lost {land}.",
  "the border of {empire} and {rival} was quiet again, after a war that had cost {rival} {land}.",
  "{empire} [called|brought] its armies home from {rival}, having won {land} in {years}.",
})

war("won_by_luck", function(event)
  return event.outcome == "peace" and event.cause == "fortune" and (event.margins and event.margins.fortune or 0) > 0
end, {
  "the fighting of {empire} and {rival} [burned out|died down]. Luck had been with {empire}, which took {land}.",
  "{empire} and {rival} laid down their arms. Nobody could say why the war had gone so well for {empire}, but it had "
    .. "taken {land}.",
  "{rival} could count its losses to {empire}: {land}, in a run of bad luck that had begun in {since}.",
  "fortune had [favoured|smiled on] {empire} for {years}, and it ended its war with {rival} the richer by {land}.",
})

war("won_by_numbers", { outcome = "peace", cause = "houses" }, {
  "{rival} was left in peace by {empire}, which had had more villages to draw on, and had taken {land}.",
  "{empire} ended a war of {years} with {rival}, in which sheer numbers had won it {land}.",
  "the war of {empire} against {rival} was done. Outnumbered, {rival} had given up {land} in {years}.",
  "the war of {empire} and {rival} closed. {rival} had run out of soldiers first, and lost {land}.",
  "the larger armies of {empire} rested, having taken {land} from {rival} since {since}.",
})

war("won_by_arms", { outcome = "peace", cause = "deposits" }, {
  "the better-armed soldiers of {empire} stood down. Since {since} they had taken {land} from {rival}.",
  "{empire} was done with fighting {rival}. Its mines and herds had kept an army in the field for {years}, and won it "
    .. "{land}.",
  "a war ended in which {rival}, with nothing to match the armouries of {empire}, had lost {land}.",
})

war("won_by_trade", { outcome = "peace", cause = "trade" }, {
  "{empire} paid off its mercenaries. The tolls of its roads and harbours had bought it {land} of {rival}.",
  "the merchants of {empire} closed the books on {years} of war, in which {rival} had been outspent "
    .. "and lost {land}.",
  "the war with {empire} was over for {rival}, which had lacked the silver for it, and lost {land}.",
})

war("won_by_ruler", { outcome = "peace", cause = "ruler" }, {
  "the campaigns that {victor} had led against {rival} were over. They had won {land} for {empire}.",
  "{years} of war between {empire} and {rival} were over. {empire} had been the better led, and took {land}.",
  "{rival} had peace from {empire}, after a war in which the blunders of {loser} had cost it {land}.",
  "the generals of {empire} came home. Since {since} they had outwitted those of {rival}, and won {land}.",
})

war("won_by_unrest", { outcome = "peace", cause = "unrest" }, {
  "{empire} ended its war on {rival}, which had been too busy with its own subjects to resist, and lost {land}.",
  "{empire} let {rival} be. For {years} it had found the gates opened from within, and had taken {land}.",
  "the war of {empire} against {rival} was over. Few had cared to die for {rival}, and it had lost {land}.",
})

war("war_outgrown", { outcome = "peace", apart = true }, {
  "{empire} and {rival} no longer shared a border, and so their war was over. It had cost {rival} {land}.",
  "the war in which {empire} had taken {land} from {rival} died for want of a frontier.",
  "{rival} lay beyond the reach of {empire} at last, having lost {land} to it since {since}.",
  "nothing was left to fight over between {empire} and {rival}, whose lands no longer met. "
    .. "{land} had changed hands.",
  "{empire} disbanded the army that had taken {land} from {rival}. It had not met the enemy since {last}.",
})

war("reversal", { outcome = "reversal" }, {
  "the tide turned against {empire}, which in {years} had taken {land} from {rival}.",
  "{rival_ruler} of {rival} struck back at {empire}, which had taken {land} since {since}.",
  "the advance of {empire} into {rival} was halted, after {years} and {land}.",
  "{rival} won a victory over {empire}, after {years} of defeats that had cost it {land}.",
  "{empire}, which had won {land} from {rival}, was now the one to give ground.",
  "{empire_ruler} of {empire} was beaten in the field by {rival}, from which {land} had been taken since {since}.",
  "{rival} took land from {empire}, for the first time since a war that began in {since} and cost it {land}.",
  "the soldiers of {empire}, who had overrun {land} of {rival}, learned what it was to retreat.",
})

war("war_cut_short", { outcome = "fall" }, {
  "{empire} fought its last battle with {rival}, from which it had taken {land} since {since}.",
  "the war of {empire} against {rival} came to an end, after {years} and the conquest of {land}.",
})

---@param event table
---@param world World
---@return number
local function capital_weight(event, world)
  local standing = realms.standing(world, event.empire)
  return standing >= LEAST_STANDING and 1 + 6 * standing or 0
end

---Such a realm is handed over a province at a time, and its capital flees from each.
---@param world World
---@param id integer
---@return boolean
local function is_annexed(world, id)
  local treaty = defined("family", "wars") and world.treaties[#world.treaties]
  return treaty and treaty.signed == world.turn and treaty.parties[2] == id
    and (treaty.kind == "union" or treaty.terms ~= nil and treaty.terms[1] == "submission")
end

define.tale "capital_given_up" { on = "capital_lost", weight = capital_weight, wording = {
  "{empire} lost {city}, and made {empire_capital} its capital.",
} }

define.tale "capital_ceded" {
  on = "capital_lost", when = { cause = "treaty" }, recalled = "the loss of {city}",
  weight = function(event, world) return is_annexed(world, event.empire) and 0 or capital_weight(event, world) end,
  wording = {
    "the [treaty|peace|settlement] [gave|left] {city} to {rival}, and the [court|government] of {empire} [moved|"
      .. "withdrew|removed] to {empire_capital}.",
    "{empire} [handed|made] over its [capital|own seat], {city}, and was [ruled|governed] from {empire_capital} "
      .. "[thereafter|instead].",
    "{empire_capital} became the [seat|capital] of {empire}, for {city} had been [signed away|ceded] to {rival}.",
    "the [rulers|clerks|councillors] of {empire} [quit|left] {city}, which [now belonged|had passed] to {rival}, for "
      .. "{empire_capital}.",
  },
}

define.tale "capital_taken" { on = "capital_lost", when = { cause = "war" }, weight = capital_weight, wording = {
  "{rival} [stormed|took|seized] {city}, and the [court|government] of {empire} [fled|escaped] to {empire_capital}.",
  "{city}, the capital of {empire}, opened its gates to {rival}, and the court moved to {empire_capital}.",
  "the [soldiers|army] of {rival} [marched|broke] into {city}, and {empire} had to be [ruled|governed] from "
    .. "{empire_capital}.",
  "{empire} lost its capital, {city}, to {rival}, but [fought on|held out|carried on] from {empire_capital}.",
  "{rival_ruler} of {rival} rode into {city}, while {empire_ruler} gathered what was left of {empire} "
    .. "at {empire_capital}.",
  "the rulers of {empire} left {city} to the army of {rival}, and carried the treasury to {empire_capital}.",
  "{city} [fell|was lost] to {rival}, and what [remained|was left] of {empire} [rallied|gathered] at {empire_capital}.",
  "{rival} starved {city} into surrender, and {empire_capital} became the seat of {empire}.",
  "[a traitor|a bribed sentry] let {rival} into {city}, and the seals of {empire} were smuggled out to "
    .. "{empire_capital}.",
  "{empire_ruler} of {empire} watched {rival} take {city}, and [rode for|fled to|made for] {empire_capital}.",
}, recalled = "the fall of {city}" }

define.tale "capital_revolts" { on = "capital_lost", when = { cause = "split" }, weight = capital_weight, wording = {
  "{city} itself [joined|declared for] the rebels, and the court of {empire} withdrew to {empire_capital}.",
  "the government of {empire}, driven from {city} by the rising, settled at {empire_capital}.",
  "the rebels held {city}, so {empire} was ruled from {empire_capital}.",
}, recalled = "the loss of {city}" }

define.tale "free_city_moved" {
  on = "capital_lost", weight = capital_weight, recalled = "the loss of {city}",
  when = function(event, world) return event.city == world.empires[event.empire].name end,
  wording = {
    "the people of {city} lost the city itself, and kept its name alive at {empire_capital}.",
    "the council of {city} was driven from its own walls, and met at {empire_capital}.",
  },
}

---@param event table
---@param world World
---@return number
local function fall_weight(event, world)
  local empire = world.empires[event.empire]
  return (empire.city_state and 7 or 2) + 7 * realms.percent(world, empire.peak)
end

---@param event table
---@param world World
---@return table
local function lifetime(event, world)
  local empire = world.empires[event.empire]
  local peak, words = realms.percent(world, empire.peak), tuning.chronicle_words
  return {
    -- The age of one of the first realms would only repeat the date.
    lifetime = empire.founded > 0 and wording.counted(math.max(world.turn - empire.founded, 1), words.years),
    peak_part = peak >= 4 and wording.part(peak / 100),
    years = event.since ~= nil and event.since < world.turn and wording.counted(world.turn - event.since, words.years),
  }
end

define.tale "vanishing" { on = "empire_fell", weight = fall_weight, details = lifetime, wording = {
  "{empire_title} came to an end, after {lifetime}.",
  "{empire} [vanished|disappeared|was gone] from the map.",
} }

define.tale "annexation" {
  on = "empire_fell", details = lifetime,
  when = function(event) return event.cause == "treaty" and event.rival end,
  weight = function(event, world)
    local treaty = is_annexed(world, event.empire) and world.treaties[#world.treaties]
    return treaty and treaty.kind == "union" and 1 or fall_weight(event, world) -- the union has told it
  end,
  wording = {
    "{empire} [was absorbed by|passed wholly to|was swallowed by] {rival}, after {lifetime} [of its own|as a realm].",
    "{empire} [lost|gave up] its last [land|acre|fields] to {rival}, and [ceased to be|was no more].",
    "{empire}, once [master|ruler] of {peak_part} of the world, [was signed away|passed by treaty] to {rival}.",
    "the last of {empire} [went|was made over] to {rival}, [by the stroke of a pen|under seal|by treaty].",
  },
}

define.tale "conquest" {
  on = "empire_fell", when = { cause = "war" }, weight = fall_weight, details = lifetime, wording = {
    "{rival} [took|stormed] the last [stronghold|fort] of {empire}, a realm that had [stood|lasted] for {lifetime}.",
    "{empire}, which had once ruled {peak_part} of the world, was [swallowed|finished off] by {rival}.",
    "{empire_title} fell to {rival} after {years} of war.",
    "the last ruler of {empire} surrendered to {rival}.",
    "{empire_ruler} [knelt|surrendered] to {rival_ruler} of {rival}, and {empire} [was no more|ceased to be].",
    "{rival} hunted down {empire_ruler}, and with that {empire} was at an end.",
    "{rival} put an end to {empire}, {lifetime} after its founding.",
    "{empire} made its last stand {where}, and {rival} struck its name from the map.",
    "{rival} [overran|occupied|rode down] the last [corner|remnant] of {empire}.",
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
