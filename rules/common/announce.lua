-- One event stands for all the hexes where a thing happened at once, so its cost does not grow with the map.

---Emits `event` with `cells`, and the first of them as `cell`, unless there are none.
---@param world World
---@param event string
---@param cells Cells
---@param data table
local function announce(world, event, cells, data)
  if #cells == 0 or not world:listening(event) then return end
  data.cells, data.cell = cells, data.cell or cells[1]
  world:emit(event, data)
end

return announce
