-- The layers, lists and settings of placement.
local sizes = require "placement.lib.sizes"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

define.layer "plot" { of = "plot", doc = "The hex's shape in the game view." }
define.layer "terrain" { of = "terrain", doc = "Its soil or water in the game view." }
define.layer "feature" { of = "feature", optional = true, doc = "What covers it in the game view." }
define.layer "resource" { zoom = "point", of = "resource", optional = true, doc = "The resource that it holds." }
define.layer "amount" {
  zoom = "point", type = "integer", min = 0, max = 255, doc = "The units of a strategic deposit.",
}

define.layer "fresh" { type = "boolean", export = false, doc = "Land with a river, or beside a lake or an oasis." }
define.layer "coastal" { type = "boolean", export = false, doc = "Land that touches sea, and sea that touches land." }
define.layer "riverside" { export = false, doc = "Land with a river.", value = function(world)
  return world.surface.land & world.river:gt(0)
end }
define.layer "tropical" { export = false, doc = "Near the equator.", value = function(world)
  local t = tuning.game_view
  return t.tropics_follow_jungle and world._jungle_belt or world.latitude:abs():le(t.tropics)
end }
define.layer "_jungle_belt" { type = "boolean", export = false, doc = "No farther from the equator than jungle is." }
define.layer "continent_type" {
  names = { "ocean", "america", "asia", "africa", "europe" }, doc = "The style in which a game draws the hex.",
}

define.layer "region" { type = "integer", min = 0, max = 1000, export = false, doc = "An id in `regions`, or 0." }
define.layer "site" {
  doc = "What stands on the hex.",
  zoom = "point", names = { "none", "start", "city_state", "wonder", "ruin" }, export = false,
}
define.layer "deposit" {
  zoom = "point", of = "deposit", optional = true, export = false, doc = "The rule behind its resource.",
}
define.layer "_impassable" { export = false, value = function(world)
  return world.plot.impassable | world.terrain.impassable | world.feature.impassable
end }
define.layer "_usable" { export = false, doc = "It could hold a resource.", value = function(world)
  return ~(world._impassable | world.feature.waters) & world.site:is("none")
end }
define.layer "_vacant" { export = false, doc = "It could hold a resource, and has none.", value = function(world)
  return world._usable & world.resource:is("none")
end }
define.layer "_worth" { export = false, doc = "To a start, in the chosen `yields`.", value = values.worth }
define.layer "_placed_by" {
  zoom = "point", of = "stage", optional = true, export = false, doc = "The stage that placed its resource.",
}

define.list "regions" { doc = "One for each start: its rectangle, fertility, type and luxury." }
define.list "starts" { doc = "Where the players begin." }
define.list "city_states" { doc = "Where the minor powers are." }
define.list "wonders" { doc = "The natural wonders." }
define.list "ruins" { doc = "The ancient ruins." }
define.list "shortfalls" { doc = "Whatever was placed short of what was wanted." }

define.setting "players" {
  type = "integer", min = 0, max = 1000, doc = "How many starts. The default follows the map's size.",
  default = function(world)
    local by_landmass, copies = 0, symmetry.copies(world)
    for _, count in ipairs(tuning.regions.players) do by_landmass = by_landmass + count end
    if by_landmass > 0 then return by_landmass end
    return math.ceil(math.max(sizes.row(world).players, #rules.player) / copies) * copies
  end,
}
define.setting "city_states" {
  type = "integer", min = 0, max = 10000, doc = "How many city states. The default is two for each player.",
  default = function(world) return world.settings.players * tuning.city_states.per_player end,
}
define.setting "resources" {
  type = "choice", values = { "scarce", "standard", "abundant", "random" }, default = "standard",
  doc = "How thickly resources lie.",
}
define.setting "every_luxury" { type = "boolean", default = false, doc = "Every luxury that has a plot is on the map." }
define.setting "regions" {
  type = "choice", values = { "landmasses", "largest", "whole_map" }, default = "landmasses",
  doc = "What is divided among the players.",
}
define.setting "strategic_balance" { type = "boolean", default = false, doc = "Iron and horses near every start." }
define.setting "legendary_start" { type = "boolean", default = false, doc = "More food and luxuries at every start." }
define.setting "balance" { type = "boolean", default = true, doc = "Make the starts close in worth and room." }
define.setting "teams" {
  type = "integer", min = 0, max = 1000, default = 0, doc = "How many sides share the players; 0 for none.",
}
define.setting "symmetry" {
  type = "choice", values = { "none", "turn", "mirror" }, default = "none",
  doc = "Make one half of the map the other's image.",
}
define.setting "yields" {
  type = "choice", doc = "The game in whose yields the starts are balanced: standard, freeciv, or a mod's.",
  values = function() return defined("yields") end,
  default = function() return defined("yields")[1] end,
}
