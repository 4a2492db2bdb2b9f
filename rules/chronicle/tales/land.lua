-- Wonders, ruins, resources, villages and weather. They are noticed by chance, so no wording says "first".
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
    "[pilgrims|travellers|poets] from {empire} were [making their way|flocking] to {wonder}, the [wonder|marvel] at "
      .. "their door.",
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
  wildfire = {
    "a wildfire [burned|ran] within sight of {town_name}, and its smoke [hung|drifted|lay] over that part of {empire}.",
    "[the brush|the wild land] [caught fire|was ablaze] {where}, and [game|deer and birds] fled before it through "
      .. "{empire}.",
  },
  thunderstorm = {
    "a thunderstorm [broke|burst|raged] near {town_name}, and [people|children|the old] in {empire} [talked|told] of "
      .. "it for years.",
    "[thunder and rain|black clouds|hail and thunder] [rolled|swept] over {empire}, in a storm {where}.",
  },
  villages = {
    "the [tax rolls|assessors|reeves] of {empire} [counted|listed] {count} [villages and towns|settlements], and no "
      .. "realm had more.",
    "smoke rose from {count} [villages|settlements] in {empire}, {part} of those in the [world|known world].",
    "{empire} [had|could tax] {count} villages, [great and small|rich and poor], which no other realm could better.",
  },
} do
  define.tale("land_" .. cause) {
    on = "land_noted", when = { cause = cause }, weight = 9, details = details, wording = texts,
  }
end
