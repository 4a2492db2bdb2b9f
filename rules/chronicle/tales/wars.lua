-- Declared wars: how they begin, their battles and their peace. look/stories.lua joins these into one story.
if not defined("family", "wars") then return end
local names = require "chronicle.names"
local realms = require "chronicle.realms"
local with_name = require "common.with_name"
local wording = require "chronicle.wording"

local LEAST_STAKE = 2.5 -- percent of the land, held by the smaller side: a lesser war is only in `world.wars`
local LEAST_GAIN = 0.8  -- unless it ends with this much changing hands
local LEAST_TOWN = 8000 -- people of a town whose fall is recorded
local MOST_NAMED = 3    -- of the provinces that a peace cedes

---@param event table
---@param world World
---@return number
local function stake(event, world)
  local least = realms.percent(world, math.min(world.empires[event.empire].size, world.empires[event.rival].size))
  return (least >= LEAST_STAKE or event.cause == "script") and 6 + math.min(least, 10) or 0
end

---@param event table
---@param world World
---@return table
local function grounds(event, world)
  return {
    leader = realms.leader(world, event.empire), motive = event.cause ~= "script" and (event.cause:gsub("_", " ")),
  }
end

---A script may give a motive without the field that its tale needs. It then gets the general words.
local NEEDS = {
  kin = "province", faith = "faith", lost_province = "lost", deposit = "resource", port = "town", famine = "town",
  enclave = "province", independence = "since",
}

---@param name string
---@param motive string?
---@param texts string[]
local function opening(name, motive, texts)
  local function when(event) return event.cause == motive and event[NEEDS[motive] or "war"] end
  define.tale(name) { on = "war_declared", when = motive and when, weight = stake, details = grounds, wording = texts }
end

opening("war_opening", nil, {
  "{leader} [declared war on|marched against] {rival}, [giving|naming] {motive} as the cause. So began {war_name}.",
})
opening("war_by_decree", "script", { "{leader} [declared war on|marched against] {rival}, and {war_name} began." })
for motive, texts in pairs {
  kin = {
    "{leader} [began|opened|launched] {war_name}, to [free|deliver] the {empire_people} of {province_name} from "
      .. "{rival}.",
    "{leader} [swore|vowed|declared] that the {empire_people} of {province_name} would [obey|serve] {rival} no longer, "
      .. "and {war_name} [began|followed].",
    "{war_name} [began|broke out], when {leader} [claimed|demanded] {province_name} from {rival} as {empire_people} "
      .. "[country|soil].",
    "{leader} [went to war with|turned on] {rival} for the sake of kinsfolk in {province_name}, in {war_name}.",
  },
  faith = {
    "{leader} [proclaimed|preached|began] {war_name} against {rival}, [since|for] {town_name} [kept|held to] "
      .. "{faith_title} and its masters did not.",
    "{leader} [took up arms|went to war] for the [followers|faithful] of {faith_title} at {town_name}, who lived under "
      .. "{rival}. This was {war_name}.",
  },
  lost_province = {
    "{leader} [began|opened] {war_name} against {rival}, to [win back|recover] what had been lost in {lost}.",
    "{leader}, whose realm had [held|owned] {province_name} until {lost}, [demanded it back from|marched to retake it "
      .. "from] {rival}, and {war_name} [began|followed].",
  },
  deposit = {
    "{leader} [coveted|wanted|needed] the {resource} of {province_name}, and [began|opened|launched] {war_name} "
      .. "against {rival}.",
    "the {resource} of {province_name} [tempted|drew|lured] {leader} into [an attack on|a quarrel with] {rival}, "
      .. "[remembered|known] as {war_name}.",
    "{war_name} [began|broke out], when {leader} [sent an army|marched|moved] to [take|seize] the {resource} that "
      .. "{rival} held there.",
    "{leader} [fell upon|attacked|turned on] {rival} for [the sake of|a share of] its {resource}, and so "
      .. "[began|opened] "
      .. "{war_name}.",
  },
  port = {
    "{leader} [wanted|coveted|had an eye on] the [harbour|quays] of {town_name}, and [began|opened] {war_name} against "
      .. "{rival}.",
    "{war_name} [began|broke out], when {leader} [demanded|laid claim to] the port of {town_name}, which {rival} "
      .. "[held|would not give up].",
    "{leader} [marched on|attacked|set upon] {rival} to [win|gain] {town_name} and its [ships|anchorage], in what "
      .. "became {war_name}.",
  },
  claim = {
    "{leader} [claimed|demanded] {rival} by right of marriage, its old line having [failed|ended], and {war_name} "
      .. "[began|followed].",
  },
  famine = {
    "{leader} [saw|judged] that hunger had weakened {town_name}, and [began|opened] {war_name} against {rival}.",
    "{leader} [fell upon|attacked] {rival} before {town_name} could recover from its famine, in {war_name}.",
  },
  enclave = {
    "{leader} [began|opened] {war_name}, to [drive|turn] {rival} out of its [corner|part] of {province_name}.",
    "{leader} would [share|divide] {province_name} with {rival} no longer, and {war_name} [began|followed].",
  },
  ambition = {
    "{leader}, with [twice the land of|far more land than] {rival}, [saw no reason to leave it|reached for] "
      .. "{province_name}, and {war_name} [began|followed].",
    "{leader} [began|opened] {war_name} for no better reason than that {rival} was [smaller|the lesser realm].",
  },
  revolt = {
    "{leader} [sent an army|marched|set out] to bring {rival} [to heel|back to obedience], in the war [called|known "
      .. "as] {war_name}.",
    "{leader} [would not|refused to] [let {rival} go|recognise {rival}], and the [fighting|war] that followed is "
      .. "called {war_name}.",
  },
  independence = {
    "{leader} [renounced|threw off] the homage paid to {rival} since {since}, and {war_name} [began|followed].",
  },
} do
  opening("war_for_" .. motive, motive, texts)
end

---@param event table
---@param world World
---@return number
local function battle_weight(event, world)
  local war = world.wars[event.war]
  if not war._event and realms.percent(world, math.abs(war._score or 0)) < LEAST_GAIN / 2 then return 0 end
  if event.cause ~= "town" then return event.cause == "turn" and 7 or 3 end
  local people = world.townsfolk[event.cell]
  return (people >= LEAST_TOWN or event._is_first) and math.min(4 + people / 10000, 12) or 0
end

---@param event table
---@param world World
---@return table
local function field(event, world)
  local town = event.cause == "town" and world.town[event.cell] or event.town
  local list = town and "towns" or event.landmark and "places" or "provinces"
  return { place = names.of(world, list, town or event.landmark or event.province) or false }
end

---@param name string
---@param cause string?
---@param texts string[]
local function battle(name, cause, texts)
  define.tale(name) {
    on = "battle", when = { cause = cause }, weight = battle_weight, details = field, wording = texts,
  }
end

battle("battle_won", nil, {
  "{empire} [beat|routed|broke] [the army|the vanguard|the levies] of {rival} at [the battle of |]{place}.",
  "the [armies|hosts|two sides] [met|clashed] at {place}, where {empire} [had the better of|drove back|scattered] "
    .. "{rival}.",
  "{rival} [lost|gave way at|was worsted in] the battle of {place}, and {empire} [pressed on|held the field|advanced].",
  "[the battle of|a hard day at|the fight at] {place} [went to|was won by|ended well for] {empire}, against {rival}.",
  "{empire} [won|carried] [the day|a battle] against {rival} in the {north}.",
})
battle("battle_of_landing", "landing", {
  "the [ships|fleet] of {empire} put an army ashore [at|near] {place}, and {rival} could not [dislodge|stop] it.",
  "{empire} [forced|made good] a landing on the {northern} coast of {rival}.",
})
battle("battle_of_turning", "turn", {
  "the [tide|war|front] turned at {place}, where {empire} [halted|threw back|checked] {rival}.",
  "{empire}, which had been [giving ground|falling back], [stood|rallied] at {place} and [beat|routed] {rival}.",
  "the advance of {rival} [broke|came to grief] in the {north}, and {empire} [struck back|took the offensive].",
})
battle("battle_for_town", "town", {
  "{empire} [stormed|took|carried] {place}, [which {rival} had held|and drove out the garrison of {rival}].",
  "{place} [fell|surrendered|opened its gates] to {empire}, [and {rival} could not save it|for no help came from "
    .. "{rival}].",
  "the [soldiers|army] of {empire} [breached|scaled] the walls of {place}, and {rival} [lost the town|withdrew].",
  "{rival} [lost|had to yield] {place} to the [siege|assault|army] of {empire}.",
})

---@param event table
---@param world World
---@return string sentences
local function terms_of(event, world)
  local words, rng, ceded, is_own = tuning.chronicle_words.peace, world:rng("terms", event.war), {}, true
  for place, id in ipairs(event.ceded) do
    ceded[place] = place <= MOST_NAMED and names.of(world, "provinces", id) or nil
    is_own = is_own and world.provinces[id].empire == event.rival
  end
  local facts = { winner = names.of(world, "empires", event.empire), loser = names.of(world, "empires", event.rival) }
  if #event.ceded > MOST_NAMED then
    ceded[MOST_NAMED] = wording.counted(#event.ceded - MOST_NAMED + 1, words.more)
  end
  facts.ceded = with_name(words.provinces[math.min(#ceded, 2)] or "", wording.listed(ceded))
  local clauses = { ceded[1] and wording.any(is_own and words.ceded or words.ceded_by_side, facts, rng) }
  for _, term in ipairs(event.terms) do
    facts.term = term:gsub("_", " ")
    if clauses[1] and clauses[1]:find(facts.loser, 1, true) == 1 then facts.loser = words.same end
    clauses[#clauses + 1] = wording.any(words.terms[term] or words.term, facts, rng)
  end
  return clauses[1] and table.concat(clauses, words.joint) or wording.any(words.nothing, facts, rng)
end

---@param event table
---@param world World
---@return table
local function settlement(event, world)
  if not event.treaty then return {} end
  local details = { terms = terms_of(event, world) }
  details.seat = names.of(world, "provinces", event.ceded[1] or world.wars[event.war].goal)
  for _, id in ipairs(event.reason == "new_ruler" and { event.empire, event.rival } or {}) do
    if (world:ruler_of(id) or {}).began == world.turn then details.heir = realms.leader(world, id) end
  end
  return details
end

---@param event table
---@param world World
---@return number
local function end_weight(event, world)
  local taken = realms.percent(world, event.hexes)
  if event.outcome == "conquest" then return 0 end -- the fall of the realm tells it
  if not world.wars[event.war]._event and taken < LEAST_GAIN then return 0 end
  return 4 + 12 * taken + (event.terms and event.terms[1] and 10 or 0)
end

---@param name string
---@param when fun(event: table): any
---@param texts string[]
local function ending(name, when, texts)
  define.tale(name) {
    on = "war_ended", when = when, weight = end_weight, details = settlement, wording = texts, recalled = "{war_name}",
  }
end

ending("war_without_peace", function(event) return event.war end, {
  "{war_name} ended with no treaty, since {empire} and {rival} were not both left to sign one.",
})
ending("war_won", function(event) return event.treaty end, {
  "{rival} [sued for|asked for|begged for] terms, and {empire} [dictated|granted|wrote] the Peace of {seat}. {terms}.",
  "the Peace of {seat} [ended|closed] the war, [and sealed|and crowned] the [victory|triumph] of {empire} over "
    .. "{rival}. {terms}.",
  "the [envoys|captains] of {rival} came to {empire} as [suppliants|the beaten side], and [signed|swore to] "
    .. "the Peace of {seat}. {terms}.",
  "{rival} [admitted|owned|accepted] defeat by {empire} in {war_name}. {terms}.",
})
ending("war_worn_out", function(event) return event.reason == "weariness" end, {
  "both sides were [weary|spent|sick of it], and {rival} [accepted|took|agreed to] the Peace of {seat} from {empire}. "
    .. "{terms}.",
  "[the war|the campaigning|the fighting] had [worn out|exhausted|drained] {empire} and {rival}, and they "
    .. "[made|signed] the "
    .. "Peace of {seat}. {terms}.",
  "{war_name} [ground to a halt|burned low|petered out], with {empire} [ahead of|having the better of] {rival}. "
    .. "{terms}.",
})
ending("war_drawn", function(event) return event.result == "draw" end, {
  "{empire} and {rival} [gave up|abandoned] {war_name}, which neither could win. {terms}.",
  "the Peace of {seat} [left|found] {empire} and {rival} where they had [begun|started].",
  "{war_name} ended in a draw between {empire} and {rival}. {terms}.",
})
ending("war_outlived", function(event) return event.reason == "new_ruler" and event.result ~= "draw" end, {
  "{heir}, [new to power|who had inherited the war|whose reign had just begun], [agreed to|made|signed] the Peace of "
    .. "{seat}, with {empire} the [victor|winner] over {rival}. {terms}.",
  "the accession of {heir} [ended|put an end to|closed] the war, in which {empire} had [beaten|worsted] {rival}. "
    .. "{terms}.",
})
