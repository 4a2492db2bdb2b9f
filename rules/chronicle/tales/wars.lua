-- Wars, and what is lost in them.
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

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
---@param when table
---@param texts string[]
local function war(name, when, texts)
  define.tale(name) { on = "war_ended", when = when, weight = war_weight, wording = texts, details = leaders }
end

-- A war is told some time after its last battle, so these say what was taken, and never what is still held.
war("peace", { outcome = "peace" }, {
  "the war between {empire} and {rival} was over. In {years} of it, {rival} had lost {provinces}.",
  "the border of {empire} and {rival} was quiet again, after a war that had cost {rival} {provinces}.",
  "the fighting of {empire} and {rival} burned out. Luck had been with {empire}, which took {provinces}.",
  "{empire} called its armies home from {rival}, having won {provinces} in {years}.",
  "{empire} and {rival} laid down their arms. Nobody could say why the war had gone so well for {empire}, but it had "
    .. "taken {provinces}.",
  "{rival} could count its losses to {empire}: {provinces}, in a run of bad luck that had begun in {since}.",
})

war("won_by_numbers", { outcome = "peace", cause = "houses" }, {
  "{rival} was left in peace by {empire}, which had had more villages to draw on, and had taken {provinces}.",
  "{empire} ended a war of {years} with {rival}, in which sheer numbers had won it {provinces}.",
  "the war of {empire} against {rival} was done. Outnumbered, {rival} had given up {provinces} in {years}.",
  "the war of {empire} and {rival} closed. {rival} had run out of soldiers first, and lost {provinces}.",
  "the larger armies of {empire} rested, having taken {provinces} from {rival} since {since}.",
})

war("won_by_arms", { outcome = "peace", cause = "deposits" }, {
  "the better-armed soldiers of {empire} stood down. Since {since} they had taken {provinces} from {rival}.",
  "{empire} was done with fighting {rival}. Its mines and herds had kept an army in the field for {years}, and won it "
    .. "{provinces}.",
  "a war ended in which {rival}, with nothing to match the armouries of {empire}, had lost {provinces}.",
})

war("won_by_trade", { outcome = "peace", cause = "trade" }, {
  "{empire} paid off its mercenaries. The tolls of its roads and harbours had bought it {provinces} of {rival}.",
  "the merchants of {empire} closed the books on {years} of war, in which {rival} had been outspent "
    .. "and lost {provinces}.",
  "the war with {empire} was over for {rival}, which had lacked the silver for it, and lost {provinces}.",
})

war("won_by_ruler", { outcome = "peace", cause = "ruler" }, {
  "the campaigns that {victor} had led against {rival} were over. They had won {provinces} for {empire}.",
  "{years} of war between {empire} and {rival} were over. {empire} had been the better led, and took {provinces}.",
  "{rival} had peace from {empire}, after a war in which the blunders of {loser} had cost it {provinces}.",
  "the generals of {empire} came home. Since {since} they had outwitted those of {rival}, and won {provinces}.",
})

war("won_by_unrest", { outcome = "peace", cause = "unrest" }, {
  "{empire} ended its war on {rival}, which had been too busy with its own subjects to resist, and lost {provinces}.",
  "{empire} let {rival} be. For {years} it had found the gates opened from within, and had taken {provinces}.",
  "the war of {empire} against {rival} was over. Few had cared to die for {rival}, and it had lost {provinces}.",
})

war("war_outgrown", { outcome = "peace", apart = true }, {
  "{empire} and {rival} no longer shared a border, and so their war was over. It had cost {rival} {provinces}.",
  "the war in which {empire} had taken {provinces} from {rival} died for want of a frontier.",
  "{rival} lay beyond the reach of {empire} at last, having lost {provinces} to it since {since}.",
  "nothing was left to fight over between {empire} and {rival}, whose lands no longer met. "
    .. "{provinces} had changed hands.",
  "{empire} disbanded the army that had taken {provinces} from {rival}. It had not met the enemy since {last}.",
})

war("reversal", { outcome = "reversal" }, {
  "the tide turned against {empire}, which in {years} had taken {provinces} from {rival}.",
  "{rival_ruler} of {rival} struck back at {empire}, which had taken {provinces} since {since}.",
  "the advance of {empire} into {rival} was halted, after {years} and {provinces}.",
  "{rival} won a victory over {empire}, after {years} of defeats that had cost it {provinces}.",
  "the luck of {empire} ran out. It had won {provinces} from {rival}, and was now the one to give ground.",
  "{empire_ruler} of {empire} was beaten in the field by {rival}, from which {provinces} had been taken since {since}.",
  "{rival} took land from {empire}, for the first time since a war that began in {since} and cost it {provinces}.",
  "the soldiers of {empire}, who had overrun {provinces} of {rival}, learned what it was to retreat.",
})

war("war_cut_short", { outcome = "fall" }, {
  "{empire} fought its last battle with {rival}, from which it had taken {provinces} since {since}.",
  "the war of {empire} against {rival} came to an end, after {years} and the conquest of {provinces}.",
})

---@param event table
---@param world World
---@return number
local function capital_weight(event, world)
  return 1 + 6 * realms.standing(world, event.empire)
end

define.tale "capital_given_up" { on = "capital_lost", weight = capital_weight, wording = {
  "{empire} lost {city}, and made {empire_capital} its capital.",
} }

define.tale "capital_taken" { on = "capital_lost", when = { cause = "war" }, weight = capital_weight, wording = {
  "{rival} [stormed|took] {city}, and the court of {empire} fled to {empire_capital}.",
  "{city}, the capital of {empire}, opened its gates to {rival}, and the court moved to {empire_capital}.",
  "the soldiers of {rival} marched into {city}, and {empire} had to be ruled from {empire_capital}.",
  "{empire} lost its capital, {city}, to {rival}, but fought on from {empire_capital}.",
  "{rival_ruler} of {rival} rode into {city}, while {empire_ruler} gathered what was left of {empire} "
    .. "at {empire_capital}.",
  "the rulers of {empire} left {city} to the army of {rival}, and carried the treasury to {empire_capital}.",
  "{city} fell to {rival}. What remained of {empire} rallied at {empire_capital}.",
  "{rival} starved {city} into surrender, and {empire_capital} became the seat of {empire}.",
  "a traitor let {rival} into {city}. The crown of {empire} was smuggled out to {empire_capital}.",
  "{empire_ruler} of {empire} watched {rival} take {city}, and rode for {empire_capital}.",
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
  "{empire} vanished from the map.",
} }

define.tale "conquest" {
  on = "empire_fell", when = { cause = "war" }, weight = fall_weight, details = lifetime, wording = {
    "{rival} took the last stronghold of {empire}, {where}. The realm had stood for {lifetime}.",
    "{empire}, which had once ruled {peak_part} of the world, was [swallowed|finished off] by {rival}.",
    "{empire_title} fell to {rival} after {years} of war.",
    "the last ruler of {empire} surrendered to {rival}.",
    "{empire_ruler} handed the crown of {empire} to {rival_ruler} of {rival}, and there was no one to wear it again.",
    "{rival} hunted down {empire_ruler}, and with that {empire} was at an end.",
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
