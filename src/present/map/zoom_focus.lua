-- The region that `wgsim zoom` is asked for.
local region = require("map.region")
local views = require("map.views")

local EXAMPLE_COLUMNS, EXAMPLE_ROWS = 16, 10

---@param world table
---@return string advice with a focus that has land, if any has
local function example(world)
  local people = defined("layer", "townsfolk") and world.townsfolk:sqrt() + world.population or world.population
  local cell = world:cells(world.surface.land):best(people:disk_sum(4))
  if not cell then return "This world has no land to zoom in on." end
  local width, height = math.min(EXAMPLE_COLUMNS, world.columns), math.min(EXAMPLE_ROWS, world.rows)
  local x, y = world:xy(cell)
  return ("The focus %d,%d,%d,%d would work."):format(clamp(x - width // 2, 0, world.columns - width),
    clamp(y - height // 2, 0, world.rows - height), width, height)
end

define.action "_zoom_focus" {
  run = function(world, text)
    if not text:find("%S") then
      fail("a zoom needs a focus: the name of an empire, town or place, or X,Y,WIDTH,HEIGHT. " .. example(world))
    end
    local area = region.rectangle(world, text, example)
      or region.around(world, region.find(world, views.chosen(world), text, example))
    if not area then fail(('"%s" has no hexes in the year %d. %s'):format(text, world.turn, example(world))) end
    ---@cast area Region
    if world:count(area.mask and area.mask & world.surface.land or world.surface.land) == 0 then
      fail(('the focus "%s" is all water. %s'):format(text, example(world)))
    end
    return area
  end,
}
