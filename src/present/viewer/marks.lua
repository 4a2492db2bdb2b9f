-- Turns a mark rule into what the page needs to draw it at any turn.

local map_marks = require("map.marks")
local PageLayers = require("viewer.layers")
local Spans = require("viewer.spans")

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
  look.symbol, look.legend = look.symbol.name, look.legend and tostring(look.legend) or nil
  look.label, look.letters = look.label and tostring(look.label) or nil, look.letters and tostring(look.letters) or nil
  return look
end

---Sites share their looks, but for the label and the rank.
---@param data table gains `shared` and `sites`, as in `MarkData`
---@return fun(cell: integer, look: table): table site as `PackedSite`, with no entry or turns yet
local function site_maker(data)
  local places = {}
  data.shared, data.sites = {}, {}
  return function(cell, look)
    local key = string.pack("snnss", look.symbol, look.color, look.size, look.legend or "", look.letters or "")
    local site = { cell, places[key] or #data.shared, look.rank or false, look.label or false }
    if not places[key] then
      places[key], data.shared[#data.shared + 1], look.rank, look.label = #data.shared, look, nil, nil
    end
    return site
  end
end

---Gives a site to each entry for each span of turns in which the picture marks it in one way.
---@param page Page
---@param mark table
---@param data table
local function add_list_sites(page, mark, data)
  local site_of, spans = site_maker(data), Spans.new(page.world, page.kept)
  if not defined("list", mark.list) then return end
  local list = page.kept[mark.list]
  ---@param rule table
  ---@return Ask
  local function asking(rule)
    return function(entry, world, turn)
      local ended = mark.lingers and Spans.date_of(list, entry, "ends")
      local gone = ended and ended + mark.lingers + 1
      spans:stop_at(gone)
      local cell = turn < (gone or math.huge) and not entry.beyond and entry.cell
      local look = cell and look_of(world, rule, entry)
      return cell and look and site_of(cell, look)
    end
  end
  local plain = { symbol = mark.symbol, color = mark.color, size = mark.size, legend = mark.legend }
  data.sites = spans:rows_of(list, asking(mark), asking(plain))
  data.unsure = spans.unsure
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

---@param page Page
---@param mark table
---@return table as `MarkData` in src/viewer/data.d.ts
function marks.describe(page, mark)
  local world, layers = page.world, page.layers
  local mask = map_marks.mask(world, mark)
  local data = { list = mark.list, size = mark.size, scatter = mark.scatter, minPixels = mark.min_pixels }
  if mark.list then
    add_list_sites(page, mark, data)
  elseif mark.layer and mark.style then
    local cells = world:cells(mask)
    local items = layer_items(world, mark, cells)
    if items then
      data.series, data.looks = layers:named(mark.layer), {}
      -- Without `on`, the mask only rules out the values that stand for nothing, and leaving those out does as much.
      mask = mark.on and mask
      for value, item in pairs(items) do
        local is_nothing = not mark.on and (value == 0 or item == "none")
        -- The style may never have been meant for a value that `on` rules out.
        local ok, look = pcall(look_of, world, mark, item)
        data.looks[tostring(value)] = ok and not is_nothing and look or nil
      end
    else
      local site_of = site_maker(data)
      for index = 1, math.min(#cells, MOST_SITES) do
        local look = look_of(world, mark, world[mark.layer][cells[index]])
        data.sites[#data.sites + 1] = look and site_of(cells[index], look) or nil
      end
    end
  else
    data.look = look_of(world, mark) or nil
  end
  data.mask = layers:add(mask)
  return data
end

return marks
