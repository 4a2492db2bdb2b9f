-- Raises or sinks the land of a finished world. The terrain stages run again, but a world may hold more than they
-- would give (a mod's work, or an import), so only what the edit itself changes is kept.
local run_stage = require "terrain.lazy.run_stage"

local SHORE = require("terrain.heights").SHORE
local WATCHED = { "surface", "height", "temperature", "downstream", "river", "moisture", "biome", "population" }
local FAINT_RAIN = 0.03 -- a change of less than this share is let go, so that far rivers stay as they are

---@alias Merge fun(held: Expr, old: Expr, new: Expr): Expr from what a layer holds, and what its stage gave and gives

---@type Merge
local function shifted(held, old, new)
  return held + (new - old)
end

---@type Merge
local function replaced(held, old, new)
  return where(new:is(old), held, new)
end

---@type table<string, Merge>
local MERGES = {
  biome = replaced, _terrain_swing = replaced,
  rainfall = function(held, old, new)
    return where((new - old):abs():le(old * FAINT_RAIN), held, shifted(held, old, new):max(0))
  end,
}

---@param world World
---@param names string[]
---@return table<string, Expr>
local function copies(world, names)
  local layers = {}
  for _, name in ipairs(names) do layers[name] = world:snapshot(world[name]) end
  return layers
end

---@param world World
---@param layers table<string, Expr>
---@param cells Cells
local function restore(world, layers, cells)
  for name, layer in pairs(layers) do cells:set(world[name], layer) end
end

---Notes what a stage makes of the land as it is. The result runs it again, and applies the difference.
---@param world World
---@param stage string
---@param names string[] the layers that it fills
---@return fun(fresh: Expr) redo `fresh` masks the hexes whose old values mean nothing any more
local function prepare(world, stage, names)
  local held = copies(world, names)
  run_stage(world, stage)
  local made = copies(world, names)
  restore(world, held, world.all)
  return function(fresh)
    run_stage(world, stage)
    for _, name in ipairs(names) do
      local new = world[name]
      world[name] = where(fresh, new, (MERGES[name] or shifted)(held[name], made[name], new))
    end
  end
end

---Follows every hex's water to its end, in strides that double.
---@param world World
---@param marked Expr a mask
---@return Expr mouth the last hex before the sea
---@return Expr passes whether the way there meets a marked hex
local function follow_water(world, marked)
  local down = world.downstream
  local mouth = world:snapshot(where(down:lt(0) | world.surface.sea:at(down), world.here, down))
  local passes = world:snapshot(marked)
  for _ = 0, math.ceil(math.log(world.cell_count, 2)) do
    world.all:set(passes, passes | passes:at(mouth), mouth, mouth:at(mouth))
  end
  return mouth, passes
end

---The mask of the hexes that share a key with one of these cells.
---@param cells Cells
---@param key Expr
---@return Expr
local function same_key(cells, key)
  return lookup(cells:tally(key), key):gt(0)
end

---Tells sea from lake in the bodies of water that the edit touches.
---@param world World
---@param edited Expr
local function redo_surface(world, edited)
  local held, wet = copies(world, { "surface" }), world.height:lt(SHORE)
  local touched = wet & same_key(world:cells(edited):expand(), world:components(wet).id)
  run_stage(world, "water_bodies")
  restore(world, held, world:cells(~(edited | touched)))
end

---Finds new ways down for all water that ran through the edit or beside it.
---@param world World
---@param edited Expr
---@return Cells rerouted with the hexes to which they used to drain
local function redo_drainage(world, edited)
  local _, upstream = follow_water(world, edited:disk_max(1):gt(0))
  local rerouted, held = world:cells(upstream), copies(world, { "surface", "elevation", "height", "downstream" })
  local robbed = rerouted:where(world.downstream:ge(0)):follow(world.downstream)
  rerouted:set(world.downstream, -1)
  -- Water ends in a lake without an outlet as it does in the sea.
  world:cells(world.surface.lake & world.downstream:lt(0) & ~upstream):set(world.surface, "sea")
  run_stage(world, "hollows")
  restore(world, held, world:cells(~upstream))
  return rerouted .. robbed
end

---Adds up the rain again, in each basin that has one of these cells.
---@param world World
---@param cells Cells
local function redo_rivers(world, cells)
  local held, mouth = copies(world, { "downstream", "flux", "river" }), follow_water(world, world.surface.sea)
  run_stage(world, "rivers")
  restore(world, held, world:cells(~same_key(cells, mouth)))
end

---@param world World
---@param cells Cells
---@param height number|Expr
return function(world, cells, height)
  local before, rain = copies(world, WATCHED), world:snapshot(world.rainfall)
  local edited, heights = world:layer { type = "boolean" }, world:snapshot(world.height)
  cells:set(edited, true, heights, height)
  local temperature = prepare(world, "temperature", { "temperature", "_terrain_swing" })
  local rainfall = prepare(world, "rainfall", { "rainfall" })
  local life = {
    prepare(world, "moisture", { "moisture" }), prepare(world, "biomes", { "biome" }),
    prepare(world, "population", { "population" }),
  }

  -- Dead level ground would all be marsh.
  local ripple = noise("raised_land", { hexes = 8, ridged = true }) * 0.9
  cells:set(world.height, heights, world.elevation, heights + ripple)
  redo_surface(world, edited)
  local rerouted = redo_drainage(world, edited | world.surface:ne(before.surface))
  run_stage(world, "coasts")
  local fresh = world.surface:ne(before.surface)
  temperature(fresh)
  rainfall(fresh)
  world:cells(world.surface.sea):set(world.rainfall, 0)
  redo_rivers(world, rerouted .. world:cells(world.rainfall:ne(rain)))
  for _, redo in ipairs(life) do redo(fresh) end

  local changed = edited
  for name, layer in pairs(before) do changed = changed | world[name]:ne(layer) end
  world:emit("land_changed", {
    cells = world:cells(changed):array(),
    sunk = world:cells(before.surface.land & world.surface.water):array(),
    risen = world:cells(before.surface.water & world.surface.land):array(),
  })
end
