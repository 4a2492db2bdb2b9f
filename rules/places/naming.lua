-- Names the features of the land. After an edit, each name goes to the feature that has most of its hexes.
local shapes = require "places.shapes"
local with_name = require "common.with_name"

local MOST = 65535
local SAME_SORT = { continent = "island" } -- land keeps its name as it grows or shrinks

---@param world World
---@param layer Expr ids, as they were
---@param found PlaceShape[]
---@return table<PlaceShape, table> places those that had a name
local function heirs(world, layer, found)
  local claims, places, taken = {}, {}, {}
  for _, shape in ipairs(found) do
    for id, hexes in pairs(shape.cells:tally(layer)) do
      local place = world.places[id]
      if place and (SAME_SORT[place.kind] or place.kind) == (SAME_SORT[shape.kind] or shape.kind) then
        claims[#claims + 1] = { shape = shape, place = place, hexes = hexes }
      end
    end
  end
  table.sort(claims, function(a, b) return a.hexes > b.hexes end)
  for _, claim in ipairs(claims) do
    if not places[claim.shape] and not taken[claim.place] then
      places[claim.shape], taken[claim.place] = claim.place, true
    end
  end
  return places
end

---The name follows from the cell, so that a change to other land leaves it alone.
---@param world World
---@param shape PlaceShape
---@return table place
local function add_place(world, shape)
  local t, rng = tuning.places, world:rng("name of a " .. shape.kind, shape.cell)
  local name = world:coin_name(shape.cell, rng)
  local ocean = shape.kind == "sea" and #shape.cells >= t.ocean_share * world.cell_count
  local title = ocean and t.ocean_title or rng:pick(t[shape.kind].titles) or "{name}"
  return world.places:add { kind = shape.kind, name = name, title = with_name(title, name) }
end

---@param world World
---@param layer Expr
---@param found PlaceShape[]
local function register(world, layer, found)
  local named, counts = world:cells(layer:gt(0)), {}
  local places = #named > 0 and heirs(world, layer, found) or {}
  for id in pairs(named:tally(layer)) do
    local place = world.places[id]
    if place then place.vanished, place.size = world.turn, 0 end
  end
  named:set(layer, 0)
  table.sort(found, function(a, b) return #a.cells > #b.cells end)
  for _, shape in ipairs(found) do
    local limits, place = tuning.places[shape.kind], places[shape]
    counts[shape.kind] = (counts[shape.kind] or 0) + 1
    local earns_name = #shape.cells >= limits.hexes and counts[shape.kind] <= limits.most and #world.places < MOST
    place = place or earns_name and add_place(world, shape)
    if place then
      place.cell, place.size, place.vanished = shape.cell, #shape.cells, nil
      shape.cells:set(layer, place.id)
    end
  end
end

---@param world World
local function name_places(world)
  register(world, world.place, shapes.bodies(world))
  local landmarks, rivers = shapes.ranges(world), shapes.rivers(world)
  register(world, world.landmark, table.move(rivers, 1, #rivers, #landmarks + 1, landmarks))
end

define.stage "places" {
  doc = "Names the continents, islands, seas, lakes, rivers and mountain ranges.",
  after = "culture_spread",
  run = name_places,
}

define.hook "_first_places" {
  doc = "Names the places of a save that has none.",
  on = "resumed",
  run = function(world)
    if #world.places == 0 then name_places(world) end
  end,
}

define.hook "_changed_places" { doc = "Keeps each name with its place.", on = "land_changed", run = name_places }
