-- The villages' turn.
local houses = require "villages.houses"
local settlers = require "villages.settlers"

---@param kind table? a village type
---@param tile table
---@return integer
local function charge_of(kind, tile)
  if not (kind and (kind.card or kind.ability)) then return 0 end
  return math.max(round(tuning.villages.base_charge + tile.green), 0)
end

---Fills the gauges, and uses the abilities of the villages whose gauge is full.
---@param world World
---@param villages Cells
local function use_abilities(world, villages)
  villages:set(world.village_charge, world.village_charge + tabulate(charge_of, world.village_type, world.tile))
  local kind_known = world.village_type:ne("none") -- a script may have written only the houses
  local ready = villages:where(kind_known & world.village_charge:ge(world.village_type.gauge:max(1)))
  if #ready == 0 then return end
  ready:set(world.village_charge, 0)
  for name, cells in pairs(ready:group(world.village_type)) do
    local kind = rules.village_type[name]
    if kind.card then world:play_card(kind.card, cells:follow(world.here:random_neighbor("village_ability"))) end
    if kind.ability then
      for cell in cells:each() do kind.ability(world, cell, world:rng("village_ability", cell)) end
    end
  end
end

define.system "villages" {
  doc = "Villages grow or shrink, use their abilities, and found others.",
  before = "empire_strength",
  run = function(world, rng)
    local villages = world:cells(world.houses:gt(0))
    houses.grow(world, villages)
    use_abilities(world, villages)
    settlers.spread(world, villages, rng)
  end,
}
