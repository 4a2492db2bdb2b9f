-- The living world as first designed, for a small board. On a whole world it floods for ever or dries to desert.

-- The sea is water like any other, and there is no ice.
patch.tile "sea" { starts = unset }
patch.tile "ice" { starts = unset }
patch.tile "water" { starts = { surface = { "lake", "sea" } } }

-- Only the tiles around a hex steer it.
patch.tuning "green_climate" { weight = 0, drift = 0 }
patch.tuning "soil" { settling_steps = 0 }

-- Lakes have no springs, and floods have no end.
patch.tuning "water_level" { inflow = 0, spills = false }
patch.disaster "flood" { reach = unset }

patch.disaster "drought" { causes = { dry_land = { chance = 0.25 } }, effects = { spread = { chance = 1 } } }
patch.disaster "wildfire" { effects = { burn_out = unset } }

patch.tuning "villages" { nearest = 1, farthest = 1, spacing = 0, wanderers_chance = 0 }
