-- The way down from every hex, for rivers and for the valleys that they cut.
local drainage = {}

-- The fall of filled ground from one hex to the next. It varies, so that rivers wander across it.
local LEAST_FALL, UNEVEN_FALL = 0.0001, 0.002

---Floods the ground from its outlets upwards, which fills each hollow to its rim. Each hex then drains to the lower
---neighbour that draws it most. No side is favoured: the first of equal offers in a flood would be the more northern.
---@param world World
---@param ground Expr heights above 0
---@param outlet Expr the mask of where water ends
---@param lake? Expr the mask of standing water, which is crossed more readily than land
---@return Cells drained all but the outlets
---@return Expr level the filled ground
---@return Expr downstream for the drained hexes
function drainage.route(world, ground, outlet, lake)
  local drained, softness = world:cells(~outlet), world:snapshot(1)
  -- Noise, and not chance, so that a later turn finds the same ways.
  drained:set(softness, (1 + noise("soft_rock", { hexes = 1.7 }) * tuning.water.wander):max(0.05) ^ 3)
  local fall = LEAST_FALL + UNEVEN_FALL / (1 + softness * softness * 4)
  local flood = world:spread {
    from = outlet & (~outlet):neighbor_max():gt(0), through = ~outlet,
    floor = ground, cost = lake and where(lake, LEAST_FALL, fall) or fall,
  }
  local level, downstream, strongest = flood.cost, flood.parent, 0 ---@type Expr, Expr, number|Expr
  for side = 0, 5 do
    local neighbor = world.here:neighbor(side)
    local pull = (level - level:at(neighbor)) * softness:at(neighbor)
    downstream, strongest = where(pull:gt(strongest), neighbor, downstream), pull:max(strongest)
  end
  return drained, level, downstream
end

return drainage
