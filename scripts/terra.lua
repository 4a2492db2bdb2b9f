-- An old world that holds every start and city state, and an empty new one across the ocean.
use "standard"
defaults { land = 36, regions = "largest" }
patch.tuning "city_states" { empty_land_share = { largest = 0 } }

-- Or else belts of desert would cross the old world from coast to coast.
patch.tuning "climate" { land_loss = 0.02 }
patch.tuning "seasons" { sinking_air = 1.1 }

patch.stage "elevation" { run = function(world)
  local function continent(u, width)
    local dx, dy = (world.u - u) / width, (world.v - 0.5) / 0.4
    return 1 - (dx * dx + dy * dy):sqrt()
  end
  local land = continent(0.31, 0.28):max(continent(0.8, 0.15)) + noise("coast", { frequency = 7, octaves = 5 }) * 0.7
  local oceans = world.u:curve {
    { 0.01, 2 }, { 0.08, 0 }, { 0.54, 0 }, { 0.61, 2 }, { 0.63, 2 }, { 0.69, 0 }, { 0.91, 0 }, { 0.98, 2 },
  }
  world.elevation = world:add_relief(land * 1.3 - oceans, { ragged = true })
end }
