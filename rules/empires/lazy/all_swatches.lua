-- Chooses the swatches of a whole history at once, from the borders of some of its years.
local PALETTE = require "common.palette"
local swatches = require "empires.swatches"

local YEARS_SAMPLED = 24
local TOUCHING = 4 -- the cost of looking like a neighbour, where that of a colour which covers all the land is 1

---@param world World
---@return table<integer, true>[] beside by id, those that it has touched
---@return table<integer, number>[] shares by id and sample, of the land
local function survey(world)
  local beside, shares, land = {}, {}, math.max(world:count(world.surface.land), 1)
  for id in world.empires:each() do beside[id], shares[id] = {}, {} end
  for sample = 1, YEARS_SAMPLED do
    local owner = sample < YEARS_SAMPLED and world:history("empire", { turn = world.turn * sample // YEARS_SAMPLED })
      or world.empire
    local held = world:cells(owner:gt(0))
    for id, hexes in pairs(held:tally(owner)) do
      if shares[id] then shares[id][sample] = hexes / land end
    end
    for _, border in ipairs(held:borders(owner)) do
      local a, b = beside[border.from], beside[border.to]
      if a and b then a[border.to], b[border.from] = true, true end
    end
  end
  return beside, shares
end

---@param world World
return function(world)
  local beside, shares = survey(world)
  local order, covered = {}, {}
  for _, empire in world.empires:each() do order[#order + 1] = empire end
  -- The greatest choose first, as they show most.
  table.sort(order, function(a, b) return (a.peak or 0) > (b.peak or 0) end)
  for sample = 1, YEARS_SAMPLED do covered[sample] = {} end
  for _, empire in ipairs(order) do
    local costs, best = {}, 1
    for swatch = 1, #PALETTE do costs[swatch] = 0 end
    for sample in pairs(shares[empire.id]) do
      for swatch, share in pairs(covered[sample]) do costs[swatch] = costs[swatch] + share / YEARS_SAMPLED end
    end
    for id in pairs(beside[empire.id]) do
      local color = world.empires[id].color or PALETTE[world.empires[id]._swatch]
      for _, pair in ipairs(color and swatches.alike(color) or {}) do
        costs[pair.swatch] = costs[pair.swatch] + pair.likeness * TOUCHING
      end
    end
    for swatch = 2, #costs do
      if costs[swatch] < costs[best] then best = swatch end
    end
    for sample, share in pairs(shares[empire.id]) do covered[sample][best] = (covered[sample][best] or 0) + share end
    empire._swatch = best
  end
end
