-- Land from nothing: plates grow from random points and drift. Mountains rise where they meet, and rifts open
-- where they part.
use "standard"
defaults { land = 36 }

define.setting "plates" { type = "integer", min = 2, max = 200, default = 30, doc = "How many tectonic plates." }
define.list "plates" { doc = "Each has a cell, a drift, and whether it carries a continent." }
define.layer "plate" { type = "integer", min = 0, max = 200, doc = "An id from `plates`." }

---@param world World
---@param field string
---@return Expr
local function of_plate(world, field)
  local values = {}
  for id, plate in ipairs(world.plates) do values[id] = plate[field] end
  return world:snapshot(lookup(values, world.plate))
end

remove.stage "elevation"

define.stage "plates" { before = "collisions", run = function(world, rng)
  -- Places are drawn in map widths, so that a seed has the same plates at any size.
  for id = 1, world.settings.plates do
    local u, v = rng:number(), rng:number()
    world.plates:add {
      cell = world:cell(math.floor(u * world.columns), math.floor(v * world.rows)),
      east = rng:number(-1, 1), south = rng:number(-1, 1), continental = math.abs(v - 0.5) < 0.36 and id % 2 == 1,
    }
  end
  -- Uneven ground and a bent map make the plates' edges wander.
  local ground = (1 + noise("faults", { frequency = 8, octaves = 2 }) * 0.7):max(0.2) ^ 2
  local bend, far = { frequency = 9, octaves = 3 }, world.columns * 0.035
  local plate = world:spread { from = world.plates, cost = ground }.owner
  world.plate = plate:shift(noise("bend_x", bend) * far, noise("bend_y", bend) * far)
end }

define.stage "collisions" { before = "sea_level", run = function(world)
  local reach = world.columns / 50
  local east, south = world:blur(of_plate(world, "east"), reach), world:blur(of_plate(world, "south"), reach)
  local squeeze = (east:shift(-1, 0) - east:shift(1, 0) + south:shift(0, -1) - south:shift(0, 1)) * (reach / 2)
  local rough = world:snapshot(noise("rough", { frequency = 9, octaves = 3, gain = 0.6 }))
  local ranges = world:snapshot(squeeze * (0.7 + rough))
  local crust = world:blur(of_plate(world, "continental"), reach * 3)
  local poles = ((world.v - 0.5):abs() - rough * 0.08):curve { { 0.3, 0 }, { 0.42, 0.2 }, { 0.55, 1.4 } }
  local shape = crust + ranges:clamp(-0.3, 0.6) * 0.6 + rough * 0.45 - poles
  world.elevation = world:add_relief(shape, { ragged = true, ranges = ranges:clamp(0, 1) })
end }
