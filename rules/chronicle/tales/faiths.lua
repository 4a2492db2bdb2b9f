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
  "{prophet} began to preach in the market of {town_name}. So began {faith_title}.",
  "a herder named {prophet} came into {town_name} with a vision, which grew into {faith_title}.",
  "the first shrine of {faith_title} was built at {town_name}, {where}.",
  "{town_name} heard the teaching that would be called {faith_title}.",
  "a few households of {town_name} gathered around {prophet}, as the first of {faith_title}.",
  "the hermit {prophet} broke a long silence at {town_name}, and founded {faith_title}.",
  "{faith_title} was first written down, at {town_name}.",
})

founding("faith_of_survivors", "catastrophe", {
  "those who had lived through {following} turned to {prophet}, and {faith_title} was born.",
  "{prophet} called {following} a judgment, and many believed it. They became {faith_title}.",
  "{prophet}, who had nursed the dying of {town_name}, founded {faith_title} among the living.",
  "{town_name} gave up the gods who had allowed {following}, and {faith_title} began.",
})

founding("schism", "schism", {
  "{prophet} of {town_name} broke with {parent}, and began {faith_title}.",
  "the priests of {town_name} declared {parent} corrupt, and set up {faith_title} against it.",
  "a quarrel over the calendar divided {parent}, and {town_name} became the home of {faith_title}.",
  "{parent} cast out {prophet}, who founded {faith_title} at {town_name}.",
})

define.tale "conversion" {
  on = "empire_converted", details = details, recalled = "the conversion of {empire}",
  weight = function(event, world)
    local standing = realms.standing(world, event.empire)
    return standing >= 1 and 2.5 * standing or 0
  end,
  wording = {
    "{empire_ruler} of {empire} was received into {faith_title}.",
    "the court of {empire} gave up {former} for {faith_title}.",
    "{faith_title} won {empire_capital}, and with it the rulers of {empire}.",
    "the temples of {former} at {empire_capital} were handed to {faith_title}.",
    "{empire} began to swear its oaths by {faith_title}.",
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
