-- In a zoom, an empire is what the frame shows of it. Its share is still that of all the land, seen or not.
local register = require "empires.register"
local scale = require "empires.scale"
local survey = require "empires.survey"

---@param world World
---@param zoom table
return function(world, zoom)
  local state, area, sizes = register.state(world), zoom.factor ^ 2, world.all:tally(world.empire)
  state.scale = scale(zoom.parent) * zoom.factor
  state.unseen = math.max(round(state.land * area) - world:count(world.surface.land), 0)
  state.living = {}
  survey.land(world)
  for id, empire in world.empires:each() do
    local whole = empire.size * area
    empire._hexes, empire.size, empire.peak = sizes[id] or 0, sizes[id] or 0, round(empire.peak * area)
    if not empire.fell then
      table.insert(state.living, id)
      -- The part that shows must not cost it its title.
      empire._named, empire._shores = empire._named or empire.size < whole * 0.8, {}
      for landmass in pairs(world:cells(world.empire:is(id)):tally(world.landmass)) do
        empire._shores[landmass] = true
      end
      for rival in pairs(empire._wars or {}) do
        if world.empires[rival].forgotten then empire._wars[rival] = nil end
      end
      if empire.size == 0 then register.strike_off(world, empire) end
    end
  end
end
