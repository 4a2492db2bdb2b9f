-- Fills the villages' gauges, and uses the abilities of those that are full.
local remember = require "ecology.remember"
local sides = require "disasters.sides"

local abilities = {}

---@param kind table? a village type
---@param tile table
---@return integer
local function charge_of(kind, tile)
  if not (kind and (kind.card or kind.ability)) then return 0 end
  return math.max(round(tuning.villages.base_charge + tile.green), 0)
end

local gauges = remember(function(world)
  local users = {}
  for _, kind in ipairs(rules.village_type) do
    if kind.card or kind.ability then users[#users + 1] = { kind = kind, mask = world.village_type:is(kind) } end
  end
  return {
    users = users, target = sides.any(world, "village_ability").cell,
    charged = world.village_charge + tabulate(charge_of, world.village_type, world.tile),
    full = world.village_charge:ge(world.village_type.gauge:max(1)),
  }
end)

---@param world World
---@param villages Cells
function abilities.use(world, villages)
  local gauge = gauges(world)
  villages:set(world.village_charge, gauge.charged)
  local ready = villages:where(gauge.full)
  if #ready == 0 then return end
  ready:set(world.village_charge, 0)
  for _, user in ipairs(gauge.users) do
    local kind, cells = user.kind, ready:where(user.mask)
    if kind.card and #cells > 0 then world:play_card(kind.card, cells:follow(gauge.target)) end
    if kind.ability then
      for cell in cells:each() do kind.ability(world, cell, world:rng("village_ability", cell)) end
    end
  end
end

return abilities
