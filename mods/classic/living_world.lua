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

-- Only a flood keeps its tile from the green average, which steers both soil and evaporation.
-- Storms and fires end only in their own time, and end nothing that they meet.
for _, name in ipairs(defined "disaster") do
  patch.disaster(name) { holds_soil = name == "flood", evaporates = name ~= "flood", gives_way = true }
end

-- A thunderstorm lasts its three turns: what it starts beneath itself does not displace it.
if defined("disaster", "thunderstorm") then patch.disaster "thunderstorm" { priority = 60 } end

-- A bonfire sets light to the tiles on which a wildfire can start by itself.
if defined("card", "bonfire") and defined("disaster", "wildfire") then
  patch.card "bonfire" { land = { starts = "wildfire", onto = { tile = { "forest", "grassland", "steppe" } } } }
end

-- A village gains its tile's houses on every turn, with no cap.
patch.layer "houses" { max = 10000 }
patch.tuning "villages" {
  nearest = 1, farthest = 1, spacing = 0, wanderers_chance = 0, max_houses = 10000, harm_stops_growth = false,
}
