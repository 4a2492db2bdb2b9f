-- A total conversion: a planet that keeps one face to a red sun. Noon is in the middle of the map, night lies round
-- its edge, and life keeps to the ring between them.
defaults { land = 58, view = "terrain" }

-- The base climate runs by latitude. Counting it outwards from noon bends every belt into a ring.
patch.layer "latitude" {
  doc = "In degrees from the point of noon.",
  value = function(world)
    local dx, dy = (world.u - 0.5) * 1.2, (world.v - 0.5) * 0.85
    return ((dx * dx + dy * dy):sqrt() * 135):min(90)
  end,
}

patch.tuning "climate" {
  temperature = { { 0, 72 }, { 18, 48 }, { 32, 28 }, { 50, 10 }, { 62, -6 }, { 90, -60 } },
  temperature_noise = 9,
  rain = { { 10, 0 }, { 24, 5 }, { 38, 30 }, { 52, 22 }, { 70, 4 } },
}
patch.tuning "continents" { frequency = 6, polar_sea = 0.2, edge_sea = 0.2, rift_frequency = 4, ocean = 0 }
