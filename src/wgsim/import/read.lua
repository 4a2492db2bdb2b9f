-- Reads a Full JSON export of Azgaar's Fantasy Map Generator, and keeps only checked values of it.
local errors = require("wgsim.runtime.errors")
local mods = require("wgsim.rules.mod")

local MAX_BYTES, MAX_CELLS, MAX_NAME_CHARACTERS = 128 << 20, 500000, 100
local NOT_READ = { "markers", "zones" }
-- Miles, leagues, versts, nautical miles and nautical leagues.
local KM_PER_UNIT = { km = 1, mi = 1.609344, lg = 4.828032, vr = 1.0668, nmi = 1.852, nlg = 5.556 }
local LEAST_KM, MOST_KM = 0.01, 1e6
local NEEDED = "In the generator, choose Export, and under JSON choose full"

---@class Imported positions are shares of the map's width and height
---@field name? string
---@field aspect number height over width
---@field north number
---@field south number
---@field km? number from the top edge to the bottom, by the map's own scale
---@field wrap boolean
---@field grid { u: number, v: number, height: number, temperature: number, rain: number, water: integer? }[]
---@field cells table<integer, table> by id; each has u, v, height, flux, biome, culture, state, province, religion
---and on_lane
---@field cultures table[] each has id, name, type, color, centre and expansionism
---@field states table[] each has id, name, title, color, culture, capital, form, form_name, relations and wars
---@field towns table[] each has id, name, u, v, people, state and site, which is one of `cells`
---@field provinces table[] each has id, name, state, town and centre
---@field religions table[] each has id, name, color, origin and centre
---@field routes { name: string?, by_water: boolean, sites: table[], course: table[]? }[] sites are some of `cells`
---@field rivers { name: string?, cells: table[] }[] the greatest first
---@field waters table<integer, { name: string?, lake: boolean }> seas and lakes, by the grid's `water`
---@field biomes table<integer, string> names by id
---@field unread table<string, integer> how many there are of each thing that is not read

---The generator cuts text by UTF-16 units, which can leave half a character. JSON allows that, and cjson does not.
---@param text string
---@return string text of the same length, so that a fault keeps its place
local function without_half_characters(text)
  if not text:find("\\u[dD]") then return text end
  local second_half_at
  return (text:gsub("()\\(.%x?%x?%x?%x?)", function(at, escape)
    if at == second_half_at or not escape:find("^u[dD][89a-fA-F]%x%x") then return nil end
    if not text:find("^\\u[dD][89abAB]%x%x\\u[dD][c-fC-F]%x%x", at) then return "\\ufffd" end
    second_half_at = at + 6
  end))
end

---@param settings any the file's
---@param pixels number
---@return number? km nil if the file has no scale, or a unit of its own
local function kilometres(settings, pixels)
  if type(settings) ~= "table" then return nil end
  local km = (tonumber(settings.distanceScale) or 0) * (KM_PER_UNIT[settings.distanceUnit] or 0) * pixels
  return km >= LEAST_KM and km <= MOST_KM and km or nil
end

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
  text = without_half_characters(start:find("^\xEF\xBB\xBF") and text:sub(4) or text)
  local ok, data = pcall(require("cjson").decode, text)
  if not ok and errors.is_no_memory(data) then error(data, 0) end
  if not ok then refuse("it is not JSON, or is cut short or damaged (%s)", errors.without_place(data)) end
  if type(data) ~= "table" or type(data.info) ~= "table" then
    refuse("it is not from Azgaar's generator. %s", NEEDED)
  end
  if data.coords and data.cells then
    refuse("it is from a release of the generator that left out the grid. Load the map in a newer one. %s", NEEDED)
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
  function read.color(value)
    local digits = (read.text(value) or ""):match("^#(%x+)$") or ""
    if #digits == 3 then digits = digits:gsub(".", "%0%0") end
    return #digits == 6 and tonumber(digits, 16) or nil
  end
  ---Skips what the generator leaves in place of removed entries.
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
  ---JSON's null counts as absent.
  function read.optional(value)
    return type(value) ~= "userdata" and value or nil
  end
  read.expect = expect
  return read
end

---Older exports do not state it. The grid's boundary is a frame that lies equally far outside each edge.
---@param data table
---@param read table
---@return number width, number height
local function size_of(data, read)
  local number, grid = read.number, data.grid
  if data.info.width or data.info.height then
    return number(data.info, "width", "info", 1), number(data.info, "height", "info", 1)
  end
  if not grid.boundary then
    local spacing = number(grid, "spacing", "grid", 0.01)
    return number(grid, "cellsX", "grid", 1) * spacing, number(grid, "cellsY", "grid", 1) * spacing
  end
  local size = {}
  for axis = 1, 2 do
    local least, most = math.huge, -math.huge
    read.list(grid.boundary, "grid.boundary", function(point, where)
      local value = number(point, axis, where)
      least, most = math.min(least, value), math.max(most, value)
    end)
    size[axis] = least + most
    read.expect(size[axis] >= 1, "grid.boundary")
  end
  return size[1], size[2]
end

---@param data table
---@param read table
---@return table<integer, string> names by id
local function biomes_of(data, read)
  local names = {}
  if data.pack.biomes then
    read.list(data.pack.biomes, "pack.biomes", function(biome, where)
      names[read.number(biome, "i", where)] = read.text(biome.name)
    end)
  elseif type(data.biomesData) == "table" and type(data.biomesData.name) == "table" then
    for place, name in ipairs(data.biomesData.name) do names[place - 1] = read.text(name) end
  end
  return names
end

---@param pack table
---@param read table
---@return table<string, integer>
local function unread_in(pack, read)
  local counts = {}
  for _, key in ipairs(NOT_READ) do
    local count = type(pack[key]) == "table" and #read.list(pack[key], "pack." .. key, function() return true end) or 0
    counts[key] = count > 0 and count or nil
  end
  return counts
end

---@param state table
---@param where string
---@param read table
---@return table<integer, string> relations what it is to each other state, by id: "Ally", "Enemy", "Suzerain"...
---@return { name: string?, attacker: number?, defender: number? }[] wars those under way
local function diplomacy_of(state, where, read)
  local relations, given = {}, read.optional(state.diplomacy) or {}
  read.expect(type(given) == "table", where .. ".diplomacy")
  for place, relation in ipairs(given) do relations[place - 1] = read.text(relation) end
  return relations, read.list(read.optional(state.campaigns) or {}, where .. ".campaigns", function(war)
    return not tonumber(war["end"]) and {
      name = read.text(war.name), attacker = tonumber(war.attacker), defender = tonumber(war.defender),
    }
  end)
end

---Older exports lack some of these. Entry 0 stands for having no province, or no religion.
---@param map Imported
---@param pack table
---@param read table
local function add_provinces_religions_and_routes(map, pack, read)
  map.provinces = read.list(read.optional(pack.provinces) or {}, "pack.provinces", function(province, where)
    return read.number(province, "i", where) > 0 and {
      id = math.tointeger(province.i), name = read.text(province.name), state = tonumber(province.state),
      town = tonumber(province.burg), centre = map.cells[province.center],
    }
  end)
  map.religions = read.list(read.optional(pack.religions) or {}, "pack.religions", function(religion, where)
    return read.number(religion, "i", where) > 0 and {
      id = math.tointeger(religion.i), name = read.text(religion.name), color = read.color(religion.color),
      origin = tonumber(type(religion.origins) == "table" and religion.origins[1] or religion.origin),
      centre = map.cells[religion.center],
    }
  end)
  map.routes = read.list(read.optional(pack.routes) or {}, "pack.routes", function(route, where)
    local by_water = route.group == "searoutes"
    local sites = read.list(read.optional(route.points) or {}, where .. ".points", function(point)
      return map.cells[point[3]]
    end)
    for _, site in ipairs(sites) do site.on_lane = site.on_lane or by_water end
    return { name = read.text(route.name), by_water = by_water, sites = sites }
  end)
end

---@param path string
---@return Imported
return function(path)
  local data, read = decode(path), reader(path)
  local number, text, pack = read.number, read.text, data.pack
  local width, height = size_of(data, read)
  local map = {
    name = text(data.info.mapName), aspect = height / width, cells = {}, waters = {},
    biomes = biomes_of(data, read), unread = unread_in(pack, read),
    north = number(data.mapCoordinates, "latN", "mapCoordinates"),
    south = number(data.mapCoordinates, "latS", "mapCoordinates"),
    wrap = data.mapCoordinates.lonT == 360, km = kilometres(data.settings, height),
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
  read.list(pack.features or {}, "pack.features", function(feature, where)
    if feature.type == "lake" or feature.type == "ocean" then
      local id = number(feature, "i", where, 1, 1e6) // 1
      map.waters[id] = { name = text(feature.name), lake = feature.type == "lake" }
    end
  end)
  read.list(pack.cells, "pack.cells", function(cell, where)
    -- The grid numbers its features differently, so it learns them from the finer cells.
    local coarse = map.waters[cell.f] and map.grid[number(cell, "g", where) + 1]
    if coarse then coarse.water = cell.f end
    map.cells[number(cell, "i", where)] = placed({
      height = number(cell, "h", where), flux = number(cell, "fl", where, 0),
      biome = number(cell, "biome", where, 0, 1e6) // 1,
      culture = number(cell, "culture", where, 0, 1e6) // 1, state = number(cell, "state", where, 0, 1e6) // 1,
      province = read.optional(cell.province) and number(cell, "province", where, 0, 1e6) // 1,
      religion = read.optional(cell.religion) and number(cell, "religion", where, 0, 1e6) // 1,
    }, cell.p, 1, 2, where .. ".p")
  end)
  map.cultures = read.list(pack.cultures, "pack.cultures", function(culture, where)
    return number(culture, "i", where) > 0 and {
      id = math.tointeger(culture.i), name = text(culture.name), type = text(culture.type),
      color = read.color(culture.color),
      centre = map.cells[culture.center], expansionism = math.max(tonumber(culture.expansionism) or 1, 0.1),
    }
  end)
  map.states = read.list(pack.states, "pack.states", function(state, where)
    if number(state, "i", where) <= 0 then return nil end
    local relations, wars = diplomacy_of(state, where, read)
    return {
      id = math.tointeger(state.i), name = text(state.name), title = text(state.fullName),
      color = read.color(state.color), culture = tonumber(state.culture), capital = tonumber(state.capital),
      form = text(state.form), form_name = text(state.formName), relations = relations, wars = wars,
    }
  end)
  local settings = type(data.settings) == "table" and data.settings or {}
  local people = (tonumber(settings.populationRate) or 1000) * (tonumber(settings.urbanization) or 1)
  map.towns = read.list(pack.burgs, "pack.burgs", function(burg, where)
    return burg.x and placed({
      id = number(burg, "i", where), name = text(burg.name), people = number(burg, "population", where, 0) * people,
      state = burg.state and number(burg, "state", where, 0, 1e6) // 1, site = map.cells[burg.cell],
    }, burg, "x", "y", where)
  end)
  add_provinces_religions_and_routes(map, pack, read)
  map.rivers = read.list(pack.rivers, "pack.rivers", function(river, where)
    read.expect(type(river.cells) == "table", where .. ".cells")
    local cells = {}
    for _, id in ipairs(river.cells) do cells[#cells + 1] = map.cells[id] end
    return { name = text(river.name), cells = cells, discharge = tonumber(river.discharge) or 0 }
  end)
  require("wgsim.util.stable").sort(map.rivers, function(a, b) return a.discharge > b.discharge end)
  return map
end
