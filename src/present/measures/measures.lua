-- The columns of `wgsim sweep`. Each runs for every seed, so each is a single pass at most.

---@param part number
---@param whole number
---@return number? percent to two decimals
local function percent(part, whole)
  return whole > 0 and round(part / whole * 10000) / 100 or nil
end

---A mod may have removed the list.
---@param world World
---@param list string
---@return table[]
local function entries(world, list)
  return defined("list", list) and world[list] or {}
end

---@param list string
---@return fun(world: World): integer
local function length_of(list)
  return function(world) return #entries(world, list) end
end

---@param list string
---@param field string holds a rule
---@return fun(world: World): table<string, integer>
local function entries_by(list, field)
  return function(world)
    local counts = {}
    for _, entry in ipairs(entries(world, list)) do
      local rule = entry[field]
      if rule then counts[rule.name] = (counts[rule.name] or 0) + 1 end
    end
    return counts
  end
end

---@param layer string
---@param weight? string a layer to add up, in place of 1 for each hex
---@return fun(world: World): table<string, number>
local function hexes_by(layer, weight)
  return function(world)
    return defined("layer", layer) and world.all:tally(world[layer], weight and world[weight]) or {}
  end
end

---As define.measure, for one with a column for each rule of a kind, whose family may be absent.
---@param name string
---@return fun(fields: table)
local function per_rule(name)
  return function(fields)
    if defined("kind", fields.of) then define.measure(name)(fields) end
  end
end

define.measure "land" { doc = "Percent of the hexes.", value = function(world)
  return percent(world:count(world.surface.land), world.cell_count)
end }
define.measure "landmasses" { doc = "Bodies of land.", value = function(world)
  return round(world.all:max(world.landmass))
end }
define.measure "largest_landmass" { doc = "Percent of the land.", value = function(world)
  return percent(world.all:max(world.body_size * world.surface.land), world:count(world.surface.land))
end }
define.measure "lake_hexes" { doc = "Hexes of lake.", value = function(world)
  return world:count(world.surface.lake)
end }
define.measure "river_hexes" { doc = "Hexes with a river.", value = function(world)
  return world:count(world.river:gt(0))
end }
define.measure "biome" { doc = "Hexes.", of = "biome", value = hexes_by("biome") }
per_rule "feature" { doc = "Hexes.", of = "feature", value = hexes_by("feature") }

define.measure "cultures" { doc = "How many there are.", value = length_of("cultures") }
per_rule "culture_type" { doc = "Cultures.", of = "culture_type", value = entries_by("cultures", "type") }

define.measure "starts" { doc = "How many there are.", value = length_of("starts") }
define.measure "city_states" { doc = "How many there are.", value = length_of("city_states") }
define.measure "shortfalls" { doc = "Things placed short of what was wanted.", value = length_of("shortfalls") }
per_rule "wonder" { doc = "1 if the world has it.", of = "wonder", value = entries_by("wonders", "kind") }
per_rule "resource" { doc = "Hexes.", of = "resource", value = hexes_by("resource") }
per_rule "amount" {
  doc = "Units of a strategic resource.",
  of = "resource",
  only = function(resource) return resource.class == "strategic" end,
  value = hexes_by("resource", "amount"),
}

define.measure "villages" { doc = "Hexes with houses.", value = function(world)
  return defined("layer", "houses") and world:count(world.houses:gt(0)) or 0
end }
per_rule "village_type" {
  doc = "Villages, added up over the turns.", of = "village_type", summed = true, value = hexes_by("village_type"),
}
per_rule "disaster" {
  doc = "Hexes, added up over the turns.", of = "disaster", summed = true, value = hexes_by("disaster"),
}

define.measure "empires" { doc = "Those that still stand.", value = function(world)
  local standing = 0
  for _, empire in ipairs(entries(world, "empires")) do
    standing = standing + ((empire.fell or empire.forgotten) and 0 or 1)
  end
  return standing
end }
define.measure "empires_founded" { doc = "All that there have been.", value = length_of("empires") }
define.measure "claimed" { doc = "Percent of the land that empires hold.", value = function(world)
  local land = world.surface.land
  return defined("layer", "empire") and percent(world:count(land & world.empire:gt(0)), world:count(land)) or nil
end }
define.measure "largest_empire" { doc = "Percent of the land.", value = function(world)
  local largest = 0
  for id, hexes in pairs(hexes_by("empire")(world)) do largest = id > 0 and math.max(largest, hexes) or largest end
  return percent(largest, world:count(world.surface.land))
end }
