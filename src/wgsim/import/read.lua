-- Reads a Full JSON export of Azgaar's Fantasy Map Generator, and keeps only checked values of it.
local errors = require("wgsim.errors")
local mods = require("wgsim.rules.mod")

local MAX_BYTES, MAX_CELLS, MAX_NAME_CHARACTERS = 128 << 20, 500000, 100
local NEEDED = "In the generator, choose Export, and under JSON choose full"

---@class Imported positions are shares of the map's width and height
---@field name? string
---@field aspect number height over width
---@field north number
---@field south number
---@field wrap boolean
---@field grid { u: number, v: number, height: number, temperature: number, rain: number }[]
---@field cells table<integer, table> by id; each has u, v, height, flux, biome, culture and state
---@field cultures table[] each has id, name, type, centre and expansionism
---@field states table[] each has id, name, title, color, culture and capital
---@field towns table[] each has id, name, u, v, people and state
---@field rivers { name: string?, cells: table[] }[] the greatest first

---@param path string
---@return table
local function decode(path)
  local function refuse(format, ...) errors.fail(("cannot import %s: " .. format):format(path, ...)) end
  local text, problem = mods.read_file(path, MAX_BYTES)
  if not text then errors.fail("cannot import " .. problem) end
  ---@cast text string
  if text:sub(1, 2) == "\x1F\x8B" then
    text = require("wgsim.codec").gunzip(text, MAX_BYTES)
    if text == false then refuse("it unpacks to over %d MB", MAX_BYTES >> 20) end
    if not text then refuse("the gzip file is cut short or damaged") end
  end
  ---@cast text string
  local start = text:sub(1, 400)
  if start:find("^%d[%d.]*|") or path:lower():find("%.map$") then
    refuse("it is the generator's own .map file. Load it there. %s", NEEDED)
  end
  if start:find("\0", 1, true) or start:find("^\xFF\xFE") then refuse("it is not UTF-8 text. %s", NEEDED) end
  local ok, data = pcall(require("cjson").decode, start:find("^\xEF\xBB\xBF") and text:sub(4) or text)
  if not ok and errors.is_no_memory(data) then error(data, 0) end
  if not ok then refuse("it is not JSON, or is cut short or damaged (%s)", errors.without_place(data)) end
  if type(data) ~= "table" or type(data.info) ~= "table" then
    refuse("it is not from Azgaar's generator. %s", NEEDED)
  end
  if not (type(data.pack) == "table" and type(data.grid) == "table" and data.pack.cells and data.grid.cells) then
    refuse("it lacks the cells, as a Minimal, PackCells or GridCells export does. %s", NEEDED)
  end
  return data
end

---Reads fields, and refuses the file at the first that is wrong.
---@param path string
---@return table
local function reader(path)
  local read = {}
  local function expect(holds, where)
    if not holds then errors.fail(("cannot import %s: it is damaged at %s"):format(path, where)) end
  end
  function read.number(holder, key, where, low, high)
    local value = type(holder) == "table" and holder[key]
    expect(type(value) == "number" and value >= (low or -1e9) and value <= (high or 1e9), where .. "." .. key)
    return math.tointeger(value) or value
  end
  function read.text(value)
    if type(value) ~= "string" or not utf8.len(value) or not value:find("%S") then return nil end
    return (value:sub(1, (utf8.offset(value, MAX_NAME_CHARACTERS + 1) or #value + 1) - 1):gsub("%c", " "))
  end
  ---Passes over what the generator leaves in place of removed entries.
  function read.list(list, where, convert)
    expect(type(list) == "table", where)
    if #list > MAX_CELLS then
      errors.fail(("cannot import %s: %s has over %d entries"):format(path, where, MAX_CELLS))
    end
    local results = {}
    for place, entry in ipairs(list) do
      local is_entry = type(entry) == "table" and entry.removed ~= true
      results[#results + 1] = is_entry and convert(entry, ("%s[%d]"):format(where, place - 1), place) or nil
    end
    return results
  end
  read.expect = expect
  return read
end

---@param path string
---@return Imported
return function(path)
  local data, read = decode(path), reader(path)
  local number, text, pack = read.number, read.text, data.pack
  local width, height = number(data.info, "width", "info", 1), number(data.info, "height", "info", 1)
  local map = {
    name = text(data.info.mapName), aspect = height / width, cells = {},
    north = number(data.mapCoordinates, "latN", "mapCoordinates"),
    south = number(data.mapCoordinates, "latS", "mapCoordinates"),
    wrap = data.mapCoordinates.lonT == 360,
  }
  local function placed(entry, point, x, y, where)
    entry.u, entry.v = number(point, x, where) / width, number(point, y, where) / height
    return entry
  end
  read.expect(type(data.grid.points) == "table", "grid.points")
  map.grid = read.list(data.grid.cells, "grid.cells", function(cell, where, place)
    return placed({
      height = number(cell, "h", where, 0, 255), temperature = number(cell, "temp", where),
      rain = number(cell, "prec", where, 0),
    }, data.grid.points[place], 1, 2, "grid.points")
  end)
  read.expect(map.grid[1], "grid.cells")
  read.list(pack.cells, "pack.cells", function(cell, where)
    map.cells[number(cell, "i", where)] = placed({
      height = number(cell, "h", where), flux = number(cell, "fl", where, 0),
      biome = number(cell, "biome", where, 0, 1e6) // 1,
      culture = number(cell, "culture", where, 0, 1e6) // 1, state = number(cell, "state", where, 0, 1e6) // 1,
    }, cell.p, 1, 2, where .. ".p")
  end)
  map.cultures = read.list(pack.cultures, "pack.cultures", function(culture, where)
    return number(culture, "i", where) > 0 and {
      id = math.tointeger(culture.i), name = text(culture.name), type = (text(culture.type) or ""):lower(),
      centre = map.cells[culture.center], expansionism = math.max(tonumber(culture.expansionism) or 1, 0.1),
    }
  end)
  map.states = read.list(pack.states, "pack.states", function(state, where)
    return number(state, "i", where) > 0 and {
      id = math.tointeger(state.i), name = text(state.name), title = text(state.fullName),
      color = tonumber((text(state.color) or ""):match("^#(%x%x%x%x%x%x)$") or "", 16),
      culture = tonumber(state.culture), capital = tonumber(state.capital),
    }
  end)
  local settings = type(data.settings) == "table" and data.settings or {}
  local people = (tonumber(settings.populationRate) or 1000) * (tonumber(settings.urbanization) or 1)
  map.towns = read.list(pack.burgs, "pack.burgs", function(burg, where)
    return burg.x and placed({
      id = number(burg, "i", where), name = text(burg.name), people = number(burg, "population", where, 0) * people,
    }, burg, "x", "y", where)
  end)
  map.rivers = read.list(pack.rivers, "pack.rivers", function(river, where)
    read.expect(type(river.cells) == "table", where .. ".cells")
    local cells = {}
    for _, id in ipairs(river.cells) do cells[#cells + 1] = map.cells[id] end
    return { name = text(river.name), cells = cells, discharge = tonumber(river.discharge) or 0 }
  end)
  require("wgsim.stable").sort(map.rivers, function(a, b) return a.discharge > b.discharge end)
  return map
end
