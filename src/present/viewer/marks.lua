-- Turns a mark rule into what the page needs to draw it at any turn.

local lifetime = require("wgsim.world.lifetime")
local lists = require("viewer.lists")
local map_marks = require("map.marks")
local PageLayers = require("viewer.layers")

local marks = {}

-- The most values of a layer, and the most single hexes, that `style` is asked about.
local MOST_VALUES, MOST_SITES = 1024, 20000

---@param world table
---@param mark table
---@param item any
---@return table|false look as `Look` in src/viewer/data.d.ts
local function look_of(world, mark, item)
  local look = map_marks.look(mark, item, world)
  if not look then return false end
  look.symbol = look.symbol.name
  look.label, look.letters = look.label and tostring(look.label) or nil, look.letters and tostring(look.letters) or nil
  return look
end

---Sites share their looks, but for the label and the rank.
---@return table packed as in `MarkData`
---@return fun(cell: integer, look: table|false, id: integer?, from: integer?, to: integer?) add
local function new_sites()
  local packed, places = { looks = {}, sites = {} }, {}
  return packed, function(cell, look, id, from, to)
    if not look then return end
    local key = ("%s %d %s %s %s"):format(look.symbol, look.color, look.size, look.legend, look.letters)
    if not places[key] then places[key], packed.looks[#packed.looks + 1] = #packed.looks, look end
    table.insert(packed.sites,
      { cell, places[key], id or false, from or false, to or false, look.rank or false, look.label or false })
  end
end

---An entry that `style` now skips has the mark's plain look for the turns when it stood.
---@param world table
---@param mark table
---@return table packed
local function list_sites(world, mark)
  local packed, add = new_sites()
  local plain = look_of(world, { symbol = mark.symbol, color = mark.color, size = mark.size, legend = mark.legend })
  for _, id in ipairs(lists.kept(world, mark.list)) do
    local entry, forms = world[mark.list][id], {}
    local look, from, to = entry.cell and look_of(world, mark, entry), lifetime.of(entry)
    for index, form in ipairs(forms) do
      local following = forms[index + 1]
      if form.cell and following then add(form.cell, look or plain, id, form.turn, following.turn) end
      from = form.turn
    end
    if look and plain and to and look.symbol ~= plain.symbol then -- it left something behind, such as a ruin
      add(entry.cell, plain, id, from, to)
      add(entry.cell, look, id, to)
    elseif look or entry.cell and (to or #forms > 0) then
      add(entry.cell, look or plain, id, from, to or not look and world.turn or nil)
    end
  end
  return packed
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
  local mask = map_marks.mask(world, mark)
  local data = {
    mask = layers:add(mask), list = mark.list, size = mark.size, scatter = mark.scatter, minPixels = mark.min_pixels,
  }
  if mark.list then
    data.packed = list_sites(world, mark)
  elseif mark.layer and mark.style then
    local cells = world:cells(mask)
    local items = layer_items(world, mark, cells)
    if items then
      data.series, data.looks = layers:named(mark.layer), {}
      for value, item in pairs(items) do
        -- The style may never have been meant for a value that `on` rules out.
        local ok, look = pcall(look_of, world, mark, item)
        data.looks[tostring(value)] = ok and look or nil
      end
    else
      local add
      data.packed, add = new_sites()
      for index = 1, math.min(#cells, MOST_SITES) do
        add(cells[index], look_of(world, mark, world[mark.layer][cells[index]]))
      end
    end
  else
    data.look = look_of(world, mark) or nil
  end
  return data
end

return marks
