-- The living world as first designed, for a small board. On a whole world it floods for ever or dries to desert.

-- The sea is water like any other, and there is no ice.
patch.tile "sea" { starts = unset }
patch.tile "ice" { starts = unset }
patch.tile "water" { starts = { surface = { "lake", "sea" } } }

-- Only the tiles around a hex steer it.
patch.tuning "green_climate" { weight = 0, drift = 0 }
patch.tuning "soil" { settling_steps = 0 }

-- Lakes have no springs.
patch.tuning "water_level" { inflow = 0, spills = false }

-- Floods, droughts and fires have no end. An earlier mod may have removed any of them.
for name, changes in pairs {
  flood = { reach = unset },
  drought = { reach = unset, causes = { dry_land = { chance = 0.25 } }, effects = { spread = { chance = 1 } } },
  wildfire = { effects = { burn_out = unset } },
} do
  if defined("disaster", name) then patch.disaster(name)(changes) end
end

patch.tuning "villages" { nearest = 1, farthest = 1, spacing = 0, wanderers_chance = 0 }

-- There are no towns, and so no routes, famine or plague.
if defined("stage", "first_towns") then remove.stage "first_towns" end
for _, name in ipairs { "town_census", "town_relief", "route_survey" } do
  if defined("system", name) then remove.system(name) end
end
