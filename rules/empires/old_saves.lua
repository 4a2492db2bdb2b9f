-- Release 1.0.0 kept wars and the names of cities in `world.state`.
local naming = require "empires.naming"
local register = require "empires.register"
local survey = require "empires.survey"

define.hook "_old_empires" {
  on = "resumed",
  run = function(world)
    local state = register.state(world) --[[@as table]]
    if not state.wars then return end
    survey.land(world)
    for _, empire in ipairs(register.living(world)) do empire._wars = {} end
    for _, war in pairs(state.wars) do (world.empires[war.empire]._wars or {})[war.rival] = war end
    for cell, name in pairs(state.cities) do naming.city(world, cell, name) end
    state.wars, state.cities = nil, nil
  end,
}
