-- Turns a line rule into what the page needs to draw it at any turn.

local map_lines = require("map.lines")
local Spans = require("viewer.spans")

local lines = {}

---Rules share their paths.
---@param page Page
---@param line table
---@param entry table
---@param world table as it was
---@return integer|false place in the page's `paths`; false if it has none
local function path_of(page, line, entry, world)
  if type(line.path) == "function" then
    local cells, paths = map_lines.cells(world, line, entry), page.data.paths
    if not cells then return false end
    local key = "path " .. table.concat(cells, " ")
    if not page.places[key] then page.places[key], paths[#paths + 1] = #paths, cells end
    return page.places[key]
  end
  local path = entry[line.path]
  if path == nil then return false end
  if page.places[path] == nil then
    local cells, paths = map_lines.cells(page.world, line, entry), page.data.paths
    page.places[path] = cells and #paths or false
    paths[#paths + 1] = cells
  end
  return page.places[path]
end

---@param page Page
---@param line table
---@return table as `LineData` in src/viewer/data.d.ts
function lines.describe(page, line)
  local data, places = { list = line.list, looks = {} }, {}
  local list, spans = page.kept[line.list], Spans.new(page.world, page.kept)
  ---@param rule table
  ---@return Ask
  local function asking(rule)
    return function(entry, world, turn)
      local path = path_of(page, line, entry, world)
      local look = path and map_lines.look(rule, entry, world)
      if not look then return false end
      local from, to = Spans.date_of(list, entry, "begins"), Spans.date_of(list, entry, "ends")
      spans:stop_at(from)
      spans:stop_at(to)
      if turn < (from or turn) or turn >= (to or math.huge) then return false end
      local dashes = look.dashes or {}
      local key = string.pack("nnnnn", look.color, look.width, look.opacity, dashes[1] or -1, dashes[2] or -1)
        .. tostring(look.legend)
      if not places[key] then places[key], data.looks[#data.looks + 1] = #data.looks, look end
      return { places[key], path }
    end
  end
  local plain = {
    color = line.color, width = line.width, opacity = line.opacity, dashes = line.dashes, legend = line.legend,
  }
  -- A function that gives the path may itself be what failed.
  local instead = type(line.path) == "function" and function() return false end or asking(plain)
  data.stretches = spans:rows_of(list, asking(line), instead)
  data.unsure = spans.unsure
  return data
end

return lines
