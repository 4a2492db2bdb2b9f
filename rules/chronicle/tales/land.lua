-- Wonders, ruins, resources and villages. Each is noticed some time after it came about, so none says "first".
local names = require "chronicle.names"
local wording = require "chronicle.wording"

---@param event table
---@param world World
---@return table
local function details(event, world)
  return {
    wonder = event.wonder and names.of(world, "wonders", event.wonder),
    count = event.count and wording.number(event.count),
  }
end

for cause, texts in pairs {
  wonder = {
    "the [borders|frontier] of {empire} lay within sight of {wonder}, and [pilgrims|travellers|poets] [came|went] to "
      .. "[see|marvel at] it.",
    "[a traveller|an envoy|a mapmaker] from {empire} [described|wrote of|drew] {wonder}, the [wonder|marvel] of the "
      .. "{north}.",
    "the people of {empire} who lived [near|in sight of] {wonder} [held it sacred|swore their oaths by it|made songs "
      .. "of it].",
  },
  ruin = {
    "the [masons|builders|people] of {town_name} were [quarrying|carting stone from|digging in] ruins older than "
      .. "{empire} or any other realm.",
    "[herders|hunters|surveyors] of {empire} [came upon|sheltered in|explored] ancient ruins {where}, whose builders "
      .. "nobody could name.",
    "[scholars|scribes|priests] of {empire} [puzzled over|copied] the [carvings|inscriptions] of an ancient ruin "
      .. "{where}.",
  },
  resource = {
    "no realm [had|could boast] more {resource} than {empire}, which [drew|got] some of its [wealth|supply] from the "
      .. "{north}.",
    "{empire} was [known|famous|envied] for its {resource}, [found|to be had] {where}.",
    "[those who wanted|buyers of|merchants in search of] {resource} [went|looked] to {empire}, for nobody had more.",
  },
  villages = {
    "the [tax rolls|assessors|reeves] of {empire} [counted|listed] {count} [villages and towns|settlements], and no "
      .. "realm had more.",
    "smoke rose from {count} [villages|settlements] in {empire}, {part} of all that the world [held|had].",
    "{empire} [had|could tax] {count} villages, [great and small|rich and poor], which no other realm could better.",
  },
} do
  define.tale("land_" .. cause) {
    on = "land_noted", when = { cause = cause }, weight = 9, details = details, wording = texts,
  }
end
