-- Turns line rules into strokes. The page and GeoJSON take their paths and looks from here too.

local colors = require("map.colors")
local lifetime = require("wgsim.world.lifetime")
local Network = require("map.network")

local lines = {}

---@class LineLook
---@field color integer
---@field width number
---@field opacity number
---@field dashes number[]?
---@field legend string?

---@class LinePath
---@field id integer the entry's place in its list
---@field entry table
---@field from integer? the turn when it began
---@field cells integer[]
---@field look LineLook

local WIDEST = 100

---@param value any
---@return boolean
local function is_length(value)
  return type(value) == "number" and value >= 0
end

---@param line table
---@param entry table
---@param world table
---@return LineLook|false look false if it is skipped
function lines.look(line, entry, world)
  local given = line.style and line.style(entry, world)
  if given == false then return false end
  given = type(given) == "table" and given or {}
  local look = {
    color = colors.read(given.color or line.color), width = given.width or line.width,
    opacity = given.opacity or line.opacity, legend = given.legend or line.legend,
  }
  local dashes = given.dashes == nil and line.dashes or given.dashes
  local dashes_fit = not dashes or type(dashes) == "table" and is_length(dashes[1]) and is_length(dashes[2])
  if not (look.color and is_length(look.width) and is_length(look.opacity) and dashes_fit) then
    fail(("the style of line '%s' must give a color like \"#80a0c0\", and numbers from 0 up for width, opacity and "
      .. "the two dashes"):format(line.name))
  end
  look.dashes = dashes and { dashes[1], dashes[2] } or nil
  look.width, look.opacity = math.min(look.width, WIDEST), math.min(look.opacity, 1)
  return look
end

---@param world table
---@param line table
---@param entry table
---@return integer[]? cells nil if the entry has no path
function lines.cells(world, line, entry)
  local count, field = world.cell_count, line.path
  local cells
  if type(field) == "string" then cells = entry[field] else cells, field = field(entry, world) or nil, "path" end
  if cells == nil then return nil end
  for _, cell in ipairs(type(cells) == "table" and cells or { false }) do
    if math.type(cell) ~= "integer" or cell < 0 or cell >= count then
      fail(("line '%s' cannot draw %s[%d].%s: it must be an array of cells, each from 0 to %d")
        :format(line.name, line.list, entry.id or 0, field, count - 1))
    end
  end
  return #cells >= 2 and cells or nil
end

---@param world table
---@param line table
---@param turn integer
---@return LinePath[] paths those that show then
function lines.paths(world, line, turn)
  local paths = {}
  if defined("list", line.list) then
    for id, entry in world[line.list]:each() do
      local cells = lifetime.holds(entry, turn) and lines.cells(world, line, entry)
      local look = cells and lines.look(line, entry, world)
      paths[#paths + 1] = look and { id = id, entry = entry, from = lifetime.of(entry), cells = cells, look = look }
        or nil
    end
  end
  return paths
end

---Adds the rule's paths to `scene.lines`.
---@param scene Scene
---@param line table
---@return LegendEntry[]
function lines.gather(scene, line)
  local paths, entries, listed = lines.paths(scene.world, line, scene.world.turn), {}, {}
  table.sort(paths, function(a, b) return a.look.width > b.look.width end)
  for _, path in ipairs(paths) do
    local text = path.look.legend
    if text and not listed[text] then
      listed[text] = true
      entries[#entries + 1] = { text = text, color = path.look.color, line = path.look }
    end
  end
  if #paths > 0 then table.insert(scene.lines, { name = line.name, paths = paths }) end
  return entries
end

---@param path string
---@param look LineLook
---@param scale number
---@return table options for `canvas:path`
function lines.stroke(path, look, scale)
  local dashes = look.dashes and { look.dashes[1] * scale, look.dashes[2] * scale }
  return { path = path, stroke = look.color, width = look.width * scale, opacity = look.opacity, dashes = dashes }
end

---Where paths of one rule share a stretch, only the widest is drawn.
---@param scene Scene
---@param paths LinePath[] widest first
local function draw_paths(scene, paths)
  local network, strokes, by_look = Network.new(scene, paths), {}, {}
  for _, path in ipairs(paths) do
    local look = path.look
    local key = table.concat({ look.color, look.width, look.opacity, table.unpack(look.dashes or {}) }, " ")
    if not by_look[key] then
      by_look[key] = { look = look, pieces = {} }
      table.insert(strokes, by_look[key])
    end
    network:trace(path.cells, by_look[key].pieces)
  end
  for index = #strokes, 1, -1 do
    local stroke = strokes[index]
    if #stroke.pieces > 0 then scene.canvas:path(lines.stroke(table.concat(stroke.pieces), stroke.look, scene.pen)) end
  end
end

---@param scene Scene
function lines.draw(scene)
  for _, line in ipairs(scene.lines) do
    scene.canvas:group(line.name, function() draw_paths(scene, line.paths) end)
  end
end

return lines
