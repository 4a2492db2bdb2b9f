-- Turns a mark rule into what the page needs to draw it at any turn.

local colors = require("map.colors")
local PageLayers = require("viewer.layers")
local past = require("viewer.past")

local marks = {}

-- The most values of a layer, and the most single hexes, that `style` is asked about.
local MOST_VALUES, MOST_SITES = 1024, 20000

---@param mark table
---@param styled any what `style` returned
---@return table|false look
local function look_of(mark, styled)
  if styled == false then return false end
  styled = type(styled) == "table" and styled or {}
  local symbol = styled.symbol or mark.symbol or "dot"
  return {
    symbol = type(symbol) == "table" and symbol.name or symbol, color = colors.read(styled.color) or mark.color,
    size = styled.size or mark.size, legend = styled.legend or mark.legend,
    label = styled.label and tostring(styled.label), letters = styled.letters and tostring(styled.letters),
  }
end

---@param world table
---@param mark table
---@return table? mask
local function mask_of(world, mark)
  if mark.on then return world:matches(mark.on) end
  if not mark.layer or mark.list then return nil end
  if not PageLayers.values(mark.layer) then return world[mark.layer]:ne(0) end
  return tabulate(function(value) return value ~= nil and value ~= "none" end, world[mark.layer])
end

---An entry that `style` now skips has the mark's plain look for the turns when it stood.
---@param world table
---@param mark table
---@return table[]
local function list_sites(world, mark)
  local sites, plain = {}, look_of(mark, true)
  for id, entry in ipairs(defined("list", mark.list) and world[mark.list] or {}) do
    local look = entry.cell and look_of(mark, not mark.style or mark.style(entry, world))
    local forms, from = past.forms(world, mark.list, id), entry.founded or entry.turn
    for index, form in ipairs(forms) do
      local following = forms[index + 1]
      if form.cell and following then
        sites[#sites + 1] = { cell = form.cell, id = id, from = form.turn, to = following.turn, look = look or plain }
      end
      from = form.turn
    end
    if look or entry.cell and (entry.fell or #forms > 0) then
      local to = entry.fell or not look and world.turn or nil
      sites[#sites + 1] = { cell = entry.cell, id = id, from = from, to = to, look = look or plain }
    end
  end
  return sites
end

---@param world table
---@param mark table
---@param cells table
---@return table<integer, any>? items what `style` is given, by the number in the layer; nil if there are too many
local function layer_items(world, mark, cells)
  local layer, items = rules.layer[mark.layer], {}
  for id, value in ipairs(PageLayers.values(mark.layer) or {}) do items[id] = value end
  if PageLayers.values(mark.layer) then return items end
  if layer.type == "boolean" then return { [0] = false, true } end
  if layer.type ~= "integer" then return nil end
  local low, high = layer.min, layer.max
  if high - low > MOST_VALUES then
    local expr = world[mark.layer]
    low, high = math.floor(cells:min(expr) or 0), math.floor(cells:max(expr) or 0)
  end
  if high - low > MOST_VALUES then return nil end
  for value = low, high do items[value] = value end
  return items
end

---@param layers PageLayers
---@param mark table
---@return table as `MarkData` in src/viewer/data.d.ts
function marks.describe(layers, mark)
  local world = layers.world
  local mask = mask_of(world, mark)
  local data = {
    mask = layers:add(mask), list = mark.list, size = mark.size, scatter = mark.scatter, minPixels = mark.min_pixels,
  }
  if mark.list then
    data.sites = list_sites(world, mark)
  elseif mark.layer and mark.style then
    local cells = world:cells(mask)
    local items = layer_items(world, mark, cells)
    data.series, data.looks, data.sites = items and layers:named(mark.layer), items and {}, not items and {} or nil
    for value, item in pairs(items or {}) do
      -- The style may never have been meant for a value that `on` rules out.
      local ok, styled = pcall(mark.style, item, world)
      data.looks[tostring(value)] = ok and look_of(mark, styled) or nil
    end
    for index = 1, items and 0 or math.min(#cells, MOST_SITES) do
      local look = look_of(mark, mark.style(world[mark.layer][cells[index]], world))
      data.sites[#data.sites + 1] = look and { cell = cells[index], look = look } or nil
    end
  else
    data.look = look_of(mark, not mark.style or mark.style(nil, world)) or nil
  end
  return data
end

return marks
