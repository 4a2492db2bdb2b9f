-- A mod: prints a line between the parts of a run, for stamp.c to time. Warnings are not buffered.
local function marker(name, order)
  order.run = function(world) world:warn("MARK " .. name) end
  define.stage("mark_" .. name)(order)
end

marker("began", { before = "elevation" })
marker("landed", { after = "biomes" })
marker("spreading", { before = "culture_spread" })
marker("spread", { after = "culture_spread" })
marker("placing", { before = "game_view" })
marker("placed", { after = "ruins" })

define.hook "mark_generated" { on = "generated", run = function(world) world:warn("MARK generated") end }
define.hook "mark_turn" { on = "turn", every = 100, run = function(world)
  local land = world:cells(world.surface.land)
  world:warn(("MARK %d %.0f"):format(world.turn, 100 * land:mean(world.empire:gt(0))))
end }
