-- A terrarium: the classic rules on one small island, the scale that they were made for.
use "classic"

defaults { size = "22x18", turns = 30, land = 42, wrap = false, latitude = "45:35", players = 0, view = "terrain" }

patch.stage "elevation" { run = function(world)
  local dx, dy = world.u - 0.5, world.v - 0.5
  local dome = 1 - (dx * dx + dy * dy):sqrt() * 2
  world.elevation = dome * 60 + noise("island", { frequency = 4, octaves = 3 }) * 18
end }

-- The island is planted by hand: every kind of soil, with ponds.
define.stage "planting" { after = "tiles", before = "first_villages", run = function(world, rng)
  -- The sea is the glass. As classic water it would flood the island for ever after its first storm.
  world:set_tile("sea", { surface = "sea" })
  local green = (noise("planting", { hexes = 5 }) * 4 + 0.6):round():clamp(-2, 2)
  for _, tile in ipairs(rules.tile) do
    if tile.ground == "soil" then world:cells(world.ground:is("soil") & green:is(tile.green)):set(world.tile, tile) end
  end
  world:set_tile("water", world:cells { tile = "swamp" }:sample(0.3, rng))
end }

patch.tuning "villages" { hexes_per_village = 100 }

-- These rules expect a player. Left alone, the island dries out: remove this hook to watch that.
define.hook "gardener" { on = "turn", run = function(world, _, rng)
  local trouble = world:cells { disaster = { "drought", "wildfire", "blaze" } }
  world:play_card("cold_front", trouble:shuffle(rng):slice(1, 3))
  world:start_disaster("thunderstorm", world:cells { tile = "playa" }:sample(0.05, rng))
end }
