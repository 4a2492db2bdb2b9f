-- Fills the villages' gauges, and uses the abilities of those that are full.
local remember = require "common.remember"
local sides = require "disasters.sides"

local abilities = {}

---@param kind table? a village type
---@param tile table
---@return integer
local function charge_of(kind, tile)
  if not (kind and (kind.card or kind.ability)) then return 0 end
  return math.max(round(tuning.villages.base_charge + tile.green), 0)
end

---@param world World
---@return Expr charge after a turn on the tile
function abilities.charged(world)
  return world.village_charge + tabulate(charge_of, world.village_type, world.tile)
end

---The mask of the villages whose gauge is full.
---@type fun(world: World): Expr
abilities.ready = remember(function(world)
  return world.village_charge:ge(world.village_type.gauge:max(1))
end)

local users = remember(function(world)
  local list = { target = sides.any(world, "village_ability").cell }
  for _, kind in ipairs(rules.village_type) do
    if kind.card or kind.ability then
      list[#list + 1] = { kind = kind, mask = world.village_type:is(kind) & abilities.ready(world) }
    end
  end
  return list
end)

---Uses the abilities of those of `villages` that are ready.
---@param world World
---@param villages Cells
function abilities.use(world, villages)
  local all = users(world)
  for _, user in ipairs(all) do
    local kind, cells = user.kind, villages:where(user.mask)
    if #cells > 0 then
      cells:set(world.village_charge, 0)
      if kind.card then world:play_card(kind.card, cells:follow(all.target)) end
      if kind.ability then
        for cell in cells:each() do kind.ability(world, cell, world:rng("village_ability", cell)) end
      end
    end
  end
end

return abilities
