-- Which hexes are images of each other on a symmetric map. Exports also run on the rules inside older saves, so this
-- cannot ask the placement rules.

---@param world World
---@return (fun(cell: integer): integer)? twin nil unless the map and its starts are symmetric
return function(world)
  local kind, columns, rows = defined("setting", "symmetry") and world.settings.symmetry, world.columns, world.rows
  if not kind or kind == "none" then return nil end
  local wrap, starts = world.wrap, {}
  local function twin(cell)
    local x, y = cell % columns, cell // columns
    if kind == "turn" then return columns * rows - 1 - cell end
    return wrap and y * columns + (columns - 1 - y % 2 - x) % columns or (rows - 1 - y) * columns + x
  end
  for _, start in ipairs(world.starts) do starts[start.cell] = true end
  for cell in pairs(starts) do
    if twin(cell) == cell or not starts[twin(cell)] then return nil end
  end
  return twin
end
