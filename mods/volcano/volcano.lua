-- A new disaster. A mountain erupts for a few turns, sets the slopes alight, and buries the villages at its foot.

define.disaster "volcano" {
  title = "Eruption", color = "#a01818", symbol = "triangle", priority = 60, lifespan = 4,
  occupies = { tile = "mountain" },
  causes = {
    pressure = { chance = 2e-4 },
  },
  effects = {
    lava = { chance = 0.6, starts = "wildfire", at = "neighbor" },
    blast = { once = true, run = function(world, cell)
      world:add_houses(world:disk(cell, 2), -8, "volcano")
    end },
    ash = { every = 4, run = function(world, cell) -- the last turn leaves rich soil
      world:set_tile("forest", world:cells(world:ring(cell, 2)):where { ground = "soil" })
    end },
  },
}
