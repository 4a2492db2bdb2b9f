-- Faiths: how they begin, win courts, and end.
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

---@param event table
---@param world World
---@return table
local function details(event, world)
  local function title(id) return world.faiths[id] ~= nil and wording.titled(world.faiths[id].title) end
  return { prophet = world.faiths[event.faith].name, parent = title(event.parent), former = title(event.former) }
end

---@param name string
---@param cause string?
---@param texts string[]
local function founding(name, cause, texts)
  define.tale(name) {
    on = "faith_founded", when = { cause = cause }, weight = 26, details = details, wording = texts,
    recalled = "the preaching of {prophet}",
  }
end

founding("prophet", nil, {
  "{prophet} [began to preach|first spoke] in the [market|streets] of {town_name}, and so [began|arose] {faith_title}.",
  "a [herder|weaver|potter|widow] named {prophet} [came|walked] into {town_name} with a vision, which grew into "
    .. "{faith_title}.",
  "the first [shrine|altar|temple] of {faith_title} was [built|raised] at {town_name}, {where}.",
  "{town_name} [heard|took up] the [teaching|doctrine|message] that would [be called|become] {faith_title}.",
  "a few [households|beggars|artisans] of {town_name} [gathered around|followed] {prophet}, as the first of "
    .. "{faith_title}.",
  "the hermit {prophet} [broke a long silence|ended a long fast|came out of hiding] at {town_name}, and founded "
    .. "{faith_title}.",
  "{faith_title} was first [written down|preached|sung], at {town_name}.",
})

founding("faith_of_survivors", "catastrophe", {
  "those who had lived through {following} [turned|flocked] to {prophet}, and {faith_title} [was born|began].",
  "{prophet} called {following} a [judgment|warning|sign], and those who [believed|listened] became {faith_title}.",
  "{prophet}, who had [nursed|comforted|prayed with] the dying of {town_name}, founded {faith_title} among the living.",
  "the survivors of {following} [gave up|cast out|turned from] their old gods, and {faith_title} began.",
})

founding("schism", "schism", {
  "{prophet} of {town_name} [broke with|denounced] {parent}, and [began|founded] {faith_title}.",
  "the priests of {town_name} [declared|called] {parent} [corrupt|false|worldly], and set up {faith_title} against it.",
  "a quarrel over [the calendar|the rites|images|a single word] divided {parent}, and {town_name} became the home "
    .. "of {faith_title}.",
  "{parent} cast out {prophet}, who founded {faith_title} at {town_name}.",
})

define.tale "conversion" {
  on = "empire_converted", details = details, recalled = "the conversion of {empire}",
  weight = function(event, world)
    local standing = realms.standing(world, event.empire)
    return standing >= 1 and 2.5 * standing or 0
  end,
  wording = {
    "{empire_ruler} of {empire} [was received into|embraced|was won over to] {faith_title}.",
    "the [court|government] of {empire} [gave up|forsook|left] {former} for {faith_title}.",
    "{faith_title} won {empire_capital}, and with it the rulers of {empire}.",
    "the temples of {former} at {empire_capital} were [handed|given over|opened] to {faith_title}.",
    "{empire} began to [swear its oaths|keep its feasts|set its laws] by {faith_title}.",
  },
}

define.tale "lost_faith" {
  on = "faith_ended", details = details, weight = function(event, world) return 1 + world.faiths[event.faith].peak end,
  wording = {
    "the last temple of {faith_title} was closed, {years} after {prophet} first preached.",
    "no town kept {faith_title} any more.",
    "{faith_title}, founded in {since}, died out.",
  },
}
