-- Which hexes are images of each other on a symmetric map.
---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
local symmetry = defined("list", "starts") and require("rules.placement.lib.symmetry")

---@param world World
---@return (fun(cell: integer): integer)? twin nil unless the map and its starts are symmetric
return function(world)
  if not (symmetry and symmetry.kind(world)) then return nil end
  local twins, starts = world.all:values(symmetry.twin(world)), {}
  local function twin(cell) return twins[cell + 1] end
  for _, start in ipairs(world.starts) do starts[start.cell] = true end
  for cell in pairs(starts) do
    if twin(cell) == cell or not starts[twin(cell)] then return nil end
  end
  return twin
end
