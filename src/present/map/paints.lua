-- Turns paint rules into a colour for each hex, and into legend entries.

local colors = require("map.colors")
local lifetime = require("wgsim.world.lifetime")

local paints = {}

---@param paint table
---@param value any a rule or a name
---@return integer? color
function paints.color_of(paint, value)
  local name = type(value) == "table" and value.name or value
  local given = paint.colors and paint.colors[name]
  if given or type(value) ~= "table" then return given end
  for field, color in pairs(value) do -- its kind may have no such field
    if field == "color" then return colors.read(color) end
  end
end

---@param paint table with a `list`
---@return string? name of the layer that holds the same ids as its field; nil if a mod has removed either
function paints.layer_of_ids(paint)
  local field = defined("list", paint.list) and rules.list[paint.list].fields[paint.ids]
  local list = type(field) == "table" and field.list
  for _, layer in ipairs(list and rules.layer or {}) do
    if layer.export and layer.list == list then return layer.name end
  end
end

---@param world table
---@param paint table
---@return table mask
local function painted(world, paint)
  local mask, named = paint.on and world:matches(paint.on) or world.x:ge(0), { [0] = 0 }
  if not paint.list then return mask end
  for _, entry in world[paint.list]:each() do
    local ids = lifetime.holds(entry, world.turn) and entry[paint.ids] or {} ---@type any
    for _, id in ipairs(type(ids) == "table" and ids or { ids }) do
      ---@cast id integer
      if math.type(id) == "integer" and id > 0 then named[id] = 1 end
    end
  end
  return mask & lookup(named, world[paints.layer_of_ids(paint)], 0):is(1)
end

---@param world table
---@param paint table
---@return Channels channels
---@return table mask
local function coat(world, paint)
  local mask = painted(world, paint)
  if not paint.layer then return colors.split(paint.color), mask end
  if paint.ramp then return colors.ramp(world[paint.layer], paint.ramp), mask end
  local color = tabulate(function(value) return paints.color_of(paint, value) or -1 end, world[paint.layer])
  return colors.split(color), mask & color:ge(0)
end

---@param world table
---@param list table[] paint rules, in order
---@return table expression
function paints.compose(world, list)
  local color = world:layer { type = "integer", min = 0, max = 0xFFFFFF }
  for _, paint in ipairs(list) do
    local channels, mask = coat(world, paint)
    local mixed = colors.split(color)
    for i, under in ipairs(mixed) do mixed[i] = under + (channels[i] - under) * paint.opacity end
    world.all:set(color, where(mask, colors.join(mixed), color))
  end
  return color
end

---@param value any a rule or a name
---@return string
function paints.caption(value)
  if type(value) == "table" then
    for field, title in pairs(value) do
      if field == "title" and type(title) == "string" then return title end
    end
    value = value.name
  end
  return (tostring(value):gsub("_", " "))
end

---@param world table
---@param paint table
---@param shown? table a mask of the hexes in the picture
---@return LegendEntry[]
function paints.legend(world, paint, shown)
  local cells, entries = world:cells(shown and shown & painted(world, paint) or painted(world, paint)), {}
  if #cells == 0 then return entries end
  if not paint.layer then return { { text = paint.legend, color = paint.color } } end
  if paint.ramp then
    for i, stop in ipairs(paint.ramp) do entries[i] = { text = tostring(stop[1]), color = colors.read(stop[2]) } end
    return entries
  end
  local layer = rules.layer[paint.layer]
  local kind = type(layer.of) == "table" and layer.of.name or layer.of
  local present = cells:tally(world[paint.layer])
  for _, value in ipairs(kind and rules[kind] or layer.names or {}) do
    local color = paints.color_of(paint, value)
    if color and (present[kind and value.name or value] or 0) > 0 then
      entries[#entries + 1] = { text = paints.caption(value), color = color }
    end
  end
  return entries
end

return paints
