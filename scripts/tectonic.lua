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
  for cell in world.all:shuffle(rng):slice(1, world.settings.plates):each() do
    world.plates:add { cell = cell, east = rng:number(-1, 1), south = rng:number(-1, 1), crust = #world.plates % 2 }
  end
  -- Uneven ground makes the plates' edges wander.
  local ground = (noise("faults", { frequency = 12, octaves = 4 }) * 2.5):exp()
  world.plate = world:spread { from = world.plates, cost = ground }.owner
end }

define.stage "collisions" { before = "sea_level", run = function(world)
  local east, south, reach = of_plate(world, "east"), of_plate(world, "south"), world.columns / 60
  local squeeze = east:shift(-1, 0) - east:shift(1, 0) + south:shift(0, -1) - south:shift(0, 1)
  local ranges = world:blur(squeeze, reach) * math.max(reach, 1)
  local crust = world:blur(of_plate(world, "crust"), reach * 3)
  local edges = (world.v - 0.5):abs():max((world.u - 0.5):abs()):curve { { 0.34, 0 }, { 0.44, 0.25 }, { 0.5, 0.9 } }
  local rough = noise("rough", { frequency = 9, octaves = 5, gain = 0.55 })
  world.elevation = crust * 0.7 + ranges:max(-0.6) * (0.8 + rough * 0.5) + rough * 0.28 - edges
end }
