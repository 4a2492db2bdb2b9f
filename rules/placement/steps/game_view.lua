-- The world as a strategy game sees it: a plot, a terrain and a feature for every hex.

local STEPS = 20 -- shares of a landscape are met to one part in this many

---@param biome table
---@return { terrains: table<string, number>, features: table<string, number> }
local function landscape_of(biome)
  for i = #rules.landscape, 1, -1 do
    for _, named in ipairs(rules.landscape[i].biomes) do
      if named == biome then return rules.landscape[i] end
    end
  end
  local unnamed = tuning.game_view.unnamed
  for _, row in ipairs(unnamed) do
    if row.forest == biome.forest and biome.habitability <= row.habitability then return row end
  end
  return unnamed[#unnamed]
end

---@param world World
---@param kind "terrain"|"feature"
---@param speckle? Expr about -0.5 to 0.5
---@param total? number what the weights are parts of; their sum if left out
---@return Expr the id of a rule of that kind, or 0
local function mix(world, kind, speckle, total)
  local ids = {}
  for _, biome in ipairs(rules.biome) do
    local sum, ends, choices = 0, {}, {}
    for name, weight in pairs(landscape_of(biome)[kind .. "s"]) do
      if rules[kind][name] then
        sum = sum + weight
        ends[#ends + 1], choices[#choices + 1] = sum, rules[kind][name].id
      end
    end
    local part, first = 1, biome.id * STEPS
    for step = 0, STEPS - 1 do
      while ends[part] and ends[part] < (step + 0.5) / STEPS * (total or sum) do part = part + 1 end
      ids[first + step] = choices[part] or 0
    end
  end
  local t = tuning.game_view
  speckle = speckle or random(kind) - 0.5
  local luck = 0.5 + noise(kind, { hexes = t.patch_hexes }) * t.patchiness + speckle * t.speckle
  return lookup(ids, world.biome.id * STEPS + (luck * STEPS):floor():clamp(0, STEPS - 1), 0)
end

---@param id integer
---@return table
local function terrain_by_id(id)
  return rules.terrain[math.max(id, 1)]
end

---@param id integer
---@return table|string
local function feature_by_id(id)
  return id > 0 and rules.feature[id] or "none"
end

---@param world World
---@param land Cells
---@param speckle? Expr
local function shape_land(world, land, speckle)
  local t, height = tuning.game_view, world.height
  local rough = height:ge(t.rough_height) & noise("rough", { hexes = t.patch_hexes / 2 }):gt(t.rough)
  local lowland = where(height:ge(t.hills_height) | rough, "hills", "flat")
  land:set(
    world.plot, where(height:ge(t.mountain_height), "mountain", lowland),
    world.terrain, tabulate(terrain_by_id, mix(world, "terrain", speckle):round():clamp(0, #rules.terrain)),
    world.feature, tabulate(feature_by_id, mix(world, "feature", speckle, 100):round():clamp(0, #rules.feature)))
end

---A river waters its own hex out of any desert biome. To the game, it still runs through desert.
---@param world World
---@param land Cells
local function dry_river_banks(world, land)
  local through_desert = world.terrain:is("desert"):neighbor_sum():ge(tuning.game_view.desert_neighbors)
  land:where(world.river:gt(0)):where(through_desert):set(world.terrain, "desert", world.feature, "none")
end

---@param world World
---@param all Cells
---@param land Cells those of them
local function cover(world, all, land)
  local legal = world.feature:is("none")
  for _, feature in ipairs(rules.feature) do legal = legal | world.feature:is(feature) & world:matches(feature.on) end
  land:where(~legal):set(world.feature, "none")
  for _, feature in ipairs(rules.feature) do
    if feature.chance > 0 then
      local cells = feature.chance < 1 and all:sample(feature.chance, world:rng(feature.name, 0)) or all
      cells:where(world.feature:is("none") & world:matches(feature.on)):set(world.feature, feature)
    end
  end
end

---@param world World
---@param cells Cells
---@param speckle? Expr in place of chance
local function lay_out(world, cells, speckle)
  local t, surface = tuning.game_view, world.surface
  local land, by_land = cells:where(surface.land), world.coast_distance:is(-1)
  local shelf = by_land | world.coast_distance:ge(-t.shelf_steps) & world.height:ge(t.shelf_height)
  cells:set(world.plot, "water", world.feature, "none",
    world.terrain, where(surface.lake, "lake", where(shelf, "coast", "ocean")))
  shape_land(world, land, speckle)
  dry_river_banks(world, land)
  cover(world, cells, land)
  world.coastal = where(surface.land, surface.sea:neighbor_max():gt(0), surface.sea & by_land)
  world.fresh = surface.land & (world.river:gt(0) | (surface.lake | world.feature.waters):disk_max(1):gt(0))
end

define.stage "game_view" {
  doc = "Gives every hex a plot, a terrain and a feature.",
  after = "culture_spread",
  run = function(world)
    lay_out(world, world.all)
    if tuning.game_view.tropics_follow_jungle then
      local latitude = world.latitude:abs()
      world._jungle_belt = latitude:le(world:cells(world.feature:is("jungle")):max(latitude) or -1)
    end
  end,
}

define.hook "_changed_game_view" {
  doc = "Where land has sunk or risen, the game view follows, and what was placed there is gone.",
  on = "land_changed",
  run = function(world, event)
    local turned = world:cells(event.sunk) .. world:cells(event.risen)
    local bare = world.resource:is("none") & world.site:is("none")
    turned:set(world.resource, "none", world.amount, 0, world.deposit, "none", world.site, "none")
    lay_out(world, (world:cells(event.cells) .. turned:expand()):unique():where(bare))
    for _, name in ipairs { "starts", "city_states", "wonders", "ruins" } do
      local list = world[name]
      world:_keep_past_of(name)
      for place = #list, 1, -1 do
        if #turned:where(world.here:is(list[place].cell)) > 0 then table.remove(list, place) end
      end
      for id, entry in ipairs(list) do entry.id = id end
    end
  end,
}

define.hook "_zoomed_game_view" {
  doc = "What was placed keeps the ground that it had.",
  on = "zoomed",
  run = function(world)
    lay_out(world, world:cells(world.resource:is("none") & world.site:is("none")), noise("speckle", { hexes = 0.73 }))
    for place = #world.regions, 1, -1 do world.regions[place] = nil end
    for _, start in ipairs(world.starts) do start.region = nil end
    world.region = 0
    world.settings.players, world.settings.city_states = #world.starts, #world.city_states
  end,
}
