-- Raises or sinks the land of a finished world. The work is in lazy/reshape.lua.
define.action "reshape_land" {
  doc = "`world:reshape_land(cells, height)` raises or sinks hexes to a height from 0 to 100; land begins at 20. "
    .. "It redoes the coasts, rivers, climate and biomes, and then emits `land_changed`.",
  run = function(world, cells, height)
    if type(height) ~= "table" and not (type(height) == "number" and height >= 0 and height <= 100) then
      error(("reshape_land needs a height from 0 to 100, or an expression, not %s"):format(height), 2)
    end
    cells = world:cells(type(cells) == "number" and { cells } or cells)
    if #cells > 0 then require("terrain.lazy.reshape")(world, cells, height) end
  end,
}
