-- Reigns that were worth remembering, and the ends of dynasties.
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

---@param event table
---@param world World
---@return table
local function details(event, world)
  local ruler, heir, words = world.rulers[event.ruler], world.rulers[event.heir], tuning.chronicle_words
  local change = wording.counted(math.abs(event.gain), words.provinces)
  return {
    ruler = ruler.title, name = ruler.name, heir = heir.name, house = "the " .. ruler.dynasty,
    trait = ruler.traits[1] or false, heir_trait = heir.traits[1] or false,
    won = event.gain >= 10 and change, lost = event.gain <= -10 and change,
  }
end

---@param least number
---@return fun(event: table, world: World): number
local function weight(least)
  return function(event, world)
    local total = least * realms.standing(world, event.empire) + 4 * realms.percent(world, math.abs(event.gain))
    return event.disputed and math.max(total, 1) or total >= 6 and total or 0
  end
end

define.tale "reign" {
  on = "reign_ended", weight = weight(0.5), details = details, recalled = "the death of {name}", wording = {
  "{ruler} died, having added {won} to {empire} in {years}. {heir} followed.",
  "{empire} buried {ruler}, under whom it had shrunk by {lost}.",
  "{ruler} of {empire} died after {years} on the throne, and left it to the {heir_trait} {heir}.",
  "the reign of {ruler} ended. That {trait} ruler had found {empire} smaller by {won} than {heir} did.",
  "few in {empire} mourned {ruler}, whose {years} had cost it {lost}.",
  "{heir} came to the throne of {empire}, on the death of the {trait} {ruler}.",
  "{ruler} was laid to rest at {empire_capital}. {empire} had grown by {won} since {since}.",
  "the crown of {empire} passed from {ruler} to {heir}, with {lost} fewer than it had had in {since}.",
  "{empire} lost {ruler}, who had ruled it since {since}.",
} }

define.tale "extinct_house" {
  on = "reign_ended", when = { cause = "no_heir" }, weight = weight(2), details = details,
  recalled = "the end of {house}", wording = {
    "{house} ended with {ruler}, and the nobles of {empire} chose {heir}.",
    "{ruler} of {empire} died childless, and a new line began with the {heir_trait} {heir}.",
    "no heir outlived {ruler}, so {empire} passed from {house} to {heir}.",
    "{empire} had to look outside {house} for a ruler after {ruler}, and found {heir}.",
  },
}

define.tale "overthrow" {
  on = "reign_ended", when = { cause = "overthrow" }, weight = weight(4), details = details,
  recalled = "the fall of {house}", wording = {
    "{ruler} was blamed for {following}, and {heir} seized the throne of {empire}.",
    "{following} was the end of {house}. The guards of {empire} deposed {ruler}, and crowned {heir}.",
    "the nobles of {empire} would not forgive {following}. They locked {ruler} away, and began a new line with {heir}.",
    "{heir} overthrew {ruler} of {empire}, promising to avenge {following}.",
    "the {trait} {ruler} did not long survive {following}, and {heir} founded a new house in {empire}.",
    "a mob at {empire_capital} drove out {ruler}, and {empire} fell to {heir}.",
  },
}
