-- What the chronicle asks about empires.
local register = require "empires.register"

local roll = { share = register.share }

function roll.state(world)
  local wars = {}
  for _, empire in ipairs(register.living(world)) do
    for _, war in pairs(empire._wars) do wars[#wars + 1] = war end
  end
  return { land = register.state(world).land, wars = wars }
end

function roll.by_size(world)
  local living = register.living(world)
  table.sort(living, function(a, b) return a.size > b.size end)
  return living
end

function roll.titled(pattern, name)
  return (pattern:gsub("{name}", function() return name end))
end

define.hook "_capital_cells" { on = "turn", run = function(world)
  local cities = {}
  for _, empire in ipairs(register.living(world)) do cities[empire.cell] = true end
  register.state(world).cities = cities
end }

return roll
