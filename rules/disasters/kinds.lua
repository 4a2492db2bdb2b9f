-- Disasters and cards are both lists of effects. docs/living-world.md describes when each part happens.

---@param more table<string, table>
---@return table schema of an effect: the fields that all have, and `more`
local function effect(more)
  local fields = {
    on = { type = "condition", optional = true, doc = "Only in hexes like this." },
    becomes = { type = "rule", of = "tile", optional = true, doc = "Replaces the tile." },
    green = { type = "integer", optional = true, doc = "Moves soil this many steps; drier if negative." },
    water = { type = "integer", optional = true, doc = "Adds to the level of a lake or a dry bed." },
    houses = { type = "integer", optional = true, doc = "Adds to the houses of a village." },
    starts = {
      type = "list", of = { type = "rule", of = "disaster", weak = true }, optional = true,
      doc = "Disasters to start. Each starts only where it can stand.",
    },
    at = {
      type = "choice", values = { "here", "neighbor", "untried_neighbor", "neighbors" }, default = "here",
      doc = "Where they start: here, next door at random, likewise but never twice the same way, or all around.",
    },
    onto = { type = "condition", optional = true, doc = "They start only in hexes like this." },
    prolongs = { type = "integer", optional = true, doc = "Gives the disaster here this many more turns." },
    ends = { type = "boolean", default = false, doc = "Ends the disaster here." },
    run = { type = "function", optional = true, doc = "Called last, as run(world, cell, rng), for each hex." },
  }
  for name, field in pairs(more) do fields[name] = field end
  return { type = "record", fields = fields, optional = true }
end

local disaster_effect = effect {
  once = { type = "boolean", default = false, doc = "Only on the disaster's first turn." },
  every = { type = "integer", min = 1, default = 1, doc = "Only once in this many turns of the disaster." },
  chance = { type = "number", min = 0, max = 1, default = 1, doc = "Only with this chance." },
  weight = { type = "number", min = 0, optional = true, doc = "Of the effects with a weight, one is drawn each turn." },
  card = { type = "rule", of = "card", weak = true, optional = true, doc = "Does what that card does to the land." },
}

local cause = { type = "record", fields = {
  chance = { type = "number", min = 0, max = 1, doc = "For each hex without a disaster, each turn." },
  on = { type = "condition", optional = true, doc = "Only in hexes like this." },
  per = { type = "rule", of = "layer", optional = true, doc = "Multiplies the chance by this whole-number layer." },
} }

---@param doc string
---@return table schema of a number from 0 to 1
local function share(doc)
  return { type = "number", min = 0, max = 1, default = 0, doc = doc }
end

local in_towns = { type = "record", optional = true, doc = "How it starts in towns, and what it does there.", fields = {
  hunger = share "If not 0, it starts in a town that loses this share of its usual harvest.",
  crowding = share "The chance that it starts in a town in seven turns, for each 10,000 people.",
  kills = share "The share of a town's people that die each turn.",
  put_out = share "The chance each turn that the town ends it.",
  travels = share "The chance each turn that it goes along each of the town's routes.",
  respite = { type = "integer", min = 0, default = 0, doc = "Turns before it can come to the same town again." },
} }

define.kind "disaster" { doc = "Something that befalls a hex for a while.", fields = {
  title = { type = "string", optional = true, doc = "Its name in legends." },
  color = { type = "color", default = "#c03080", doc = "Its colour on the map." },
  symbol = { type = "rule", of = "symbol", weak = true, optional = true, doc = "Its badge on the map." },
  priority = { type = "number", default = 0, doc = "A hex holds one disaster: the highest wins." },
  occupies = { type = "condition", optional = true, doc = "Where it can stand. It ends anywhere else." },
  lifespan = { type = "integer", min = 1, max = 10000, optional = true, doc = "The turns that it acts, if limited." },
  moves = { type = "boolean", default = false, doc = "After acting it goes to a random neighbour, or ends." },
  gives_way = {
    type = "boolean", default = false, doc = "It moves only to a hex with no disaster, and waits if there is none.",
  },
  or_else = {
    type = "rule", of = "disaster", weak = true, optional = true, doc = "Takes its place where it cannot stand.",
  },
  reach = { type = "integer", min = 0, max = 15, optional = true, doc = "How many steps it may spread, if limited." },
  green = { type = "integer", min = -9, max = 9, optional = true, doc = "Stands in for its tile's green level." },
  evaporates = { type = "boolean", default = false, doc = "A lake under it goes on evaporating." },
  holds_soil = { type = "boolean", default = true, doc = "Soil under it does not follow its green level." },
  spoils_harvest = { type = "boolean", default = true, doc = "Its hex gives a town no food." },
  causes = { type = "map", of = cause, default = {}, doc = "How it starts by itself, by name." },
  effects = { type = "map", of = disaster_effect, default = {}, doc = "What it does each turn, by name." },
  cards = {
    type = "map", keys = { type = "rule", of = "card", weak = true }, of = effect {}, default = {},
    doc = "What each card does to it. It shields its hex from the others.",
  },
  towns = in_towns,
}, check = function(disaster)
  for name, way in pairs(disaster.causes) do
    if way.per and not (way.per.type == "integer" and way.per.max) then
      return ('causes.%s.per: layer "%s" must hold whole numbers and have a max'):format(name, way.per.name)
    end
  end
end }

local land, village = effect {}, effect {}
land.doc = "What it does to a hex without a disaster."
village.doc = "What it does instead to a village without a disaster."

define.kind "card" { doc = "Something that a script, a village or a disaster can do to a hex.", fields = {
  land = land,
  village = village,
  against = {
    type = "map", keys = { type = "rule", of = "disaster", weak = true }, of = effect {}, default = {},
    doc = "What it does to each disaster, unless that disaster's `cards` say.",
  },
} }

define.layer "disaster" {
  zoom = "point", of = "disaster", optional = true, changes = true, doc = "The disaster in the hex.",
}
define.layer "disaster_age" {
  zoom = "point", type = "integer", min = -1000, max = 16000, default = 0, changes = true, export = false,
  doc = "The turns on which it has acted, less any by which it was prolonged.",
}
define.layer "_disaster_reach" {
  zoom = "point", type = "integer", min = 0, max = 15, changes = true, export = false,
  doc = "The generations of copies that it may still make.",
}
define.layer "_disaster_tries" {
  doc = "How many neighbours it has tried.",
  zoom = "point", type = "integer", min = 0, max = 6, changes = true, export = false,
}

define.event "disaster_started" { doc = "A `disaster` appeared in `cells`. It first acts in the next turn." }
define.event "disaster_struck" {
  doc = "A `disaster` acted this turn in `cells`, `hexes` in all, and destroyed `houses`. `cell` is one of the places.",
}
define.event "card_played" { doc = "A script or a village played a `card` on `cells`." }
