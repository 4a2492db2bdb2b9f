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
    local continental = math.abs(world.v[cell] - 0.5) < 0.36 and #world.plates % 2 == 0
    world.plates:add { cell = cell, east = rng:number(-1, 1), south = rng:number(-1, 1), continental = continental }
  end
  -- Uneven ground makes the plates' edges wander.
  local ground = (noise("faults", { frequency = 8, octaves = 3 }) * 3.5):exp()
  world.plate = world:spread { from = world.plates, cost = ground }.owner
end }

define.stage "collisions" { before = "sea_level", run = function(world)
  local east, south, reach = of_plate(world, "east"), of_plate(world, "south"), world.columns / 60
  local squeeze = east:shift(-1, 0) - east:shift(1, 0) + south:shift(0, -1) - south:shift(0, 1)
  local ranges = world:blur(squeeze, reach) * math.max(reach, 1)
  local crust = world:blur(of_plate(world, "continental"), reach * 3)
  local rough = noise("rough", { frequency = 9, octaves = 5, gain = 0.55 })
  local poles = ((world.v - 0.5):abs() - rough * 0.05):curve { { 0.3, 0 }, { 0.42, 0.2 }, { 0.55, 1.2 } }
  world.elevation = crust * 0.6 + ranges:clamp(-0.5, 0.9) * (0.75 + rough * 0.6) + rough * 0.3 - poles
end }
