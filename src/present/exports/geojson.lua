-- GeoJSON, one file for each sort of shape, since many tools take only one sort from a file.
local hexes = require("exports.hexes")
local lines = require("map.lines")
local names = require("exports.names")
local outlines = require("exports.outlines")

local MOST_LONGITUDE, MOST_LATITUDE = 170, 80

---Regular hexes, centred on 0, 0 and as large as fits.
---@param world World
---@return fun(x: number, y: number): string position
local function projection(world)
  local width, height = 2 * world.columns + 1, 3 * world.rows + 1
  local across = math.min(2 * MOST_LONGITUDE / width, 2 * MOST_LATITUDE / height * math.sqrt(3))
  -- Steps of whole billionths of a degree keep every hex's area the same.
  local x_step, y_step = math.floor(across * 5e8) * 2, math.floor(across / math.sqrt(3) * 5e8) * 2
  local xs, ys = {}, {}
  return function(x, y)
    xs[x] = xs[x] or ("[" .. json((x * x_step - width * x_step // 2) / 1e9))
    ys[y] = ys[y] or ("," .. json((height * y_step // 2 - y * y_step) / 1e9) .. "]")
    return xs[x] .. ys[y]
  end
end

---@param out Output
---@param name string
---@param fill fun(add: fun(properties: string, geometry: string, coordinates: string))
local function collection(out, name, fill)
  local file, separator = out:file(name .. ".geojson"), "\n"
  file:write('{"type":"FeatureCollection","name":', json(name), ',"features":[')
  fill(function(properties, geometry, coordinates)
    file:write(separator, '{"type":"Feature","properties":', properties, ',"geometry":{"type":"', geometry,
      '","coordinates":', coordinates, "}}")
    separator = ",\n"
  end)
  file:write("\n]}\n")
end

---@generic T
---@param items T[]
---@param text_of fun(item: T): string
---@return string
local function array_text(items, text_of)
  local texts = {}
  for index, item in ipairs(items) do texts[index] = text_of(item) end
  return "[" .. table.concat(texts, ",") .. "]"
end

---Backwards, because GeoJSON wants outer rings anticlockwise.
---@param ring Ring
---@param position fun(x: integer, y: integer): string
---@return string
local function ring_text(ring, position)
  local points = { position(ring[1], ring[2]) }
  for index = #ring - 1, 1, -2 do points[#points + 1] = position(ring[index], ring[index + 1]) end
  return "[" .. table.concat(points, ",") .. "]"
end

---@param world World
---@param position function
---@param add function
local function add_hexes(world, position, add)
  local columns, parts = hexes.columns(world, json), {}
  for index, column in ipairs(columns) do parts[2 * index] = "," .. json(column.name) .. ":" end
  parts[2 * #columns + 2] = "}"
  for cells, first in hexes.pieces(world) do
    local texts = {}
    for index, column in ipairs(columns) do texts[index] = column.texts(cells) end
    for place = 1, #cells do
      local cell = first + place - 1
      local x, y = outlines.centre(world, cell)
      parts[1] = '{"kind":"hex","cell":' .. cell .. ',"x":' .. cell % world.columns .. ',"y":' .. cell // world.columns
      for index = 1, #texts do parts[2 * index + 1] = texts[index][place] end
      local ring = { x + 1, y - 1, x + 1, y + 1, x, y + 2, x - 1, y + 1, x - 1, y - 1, x, y - 2 }
      add(table.concat(parts), "Polygon", "[" .. ring_text(ring, position) .. "]")
    end
  end
end

---@param world World
---@param cells integer[]
---@param position function
---@return string coordinates of a MultiLineString, which is cut at the seam
local function path_text(world, cells, position)
  local x, y = outlines.centre(world, cells[1])
  local parts = { { position(x, y) } }
  for index = 2, #cells do
    local next_x, next_y = outlines.centre(world, cells[index])
    if world.wrap and math.abs(next_x - x) > world.columns then
      local seam = next_x > x and 2 * world.columns or -2 * world.columns
      -- Both parts end where the step crosses the map's edge, so that a long step stays within the world.
      local edge = next_x > x and 0.5 or 0.5 - seam
      local edge_y = y + (next_y - y) * (edge - x) / (next_x - seam - x)
      table.insert(parts[#parts], position(edge, edge_y))
      parts[#parts + 1] = { position(edge + seam, edge_y) }
    end
    x, y = next_x, next_y
    table.insert(parts[#parts], position(x, y))
  end
  return array_text(parts, function(part) return array_text(part, tostring) end)
end

---One line for each two empires that are at war, or have a treaty, from capital to capital.
---@param world World
---@param position function
---@param add function
local function add_relations(world, position, add)
  local function join(kind, entry, first, second)
    local a, b = world.empires[first], world.empires[second]
    if not (a and b and a.cell and b.cell) or a.fell or b.fell then return end
    local properties = {
      kind = kind, number = entry.id, name = entry.name, since = entry.began or entry.signed, motive = entry.motive,
      from = first, from_name = a.name, to = second, to_name = b.name,
    }
    add(json(properties), "MultiLineString", path_text(world, { a.cell, b.cell }, position))
  end
  for _, war in world.wars:each() do
    for _, attacker in ipairs(not war.ended and war.attackers or {}) do
      for _, defender in ipairs(war.defenders) do join("war", war, attacker, defender) end
    end
  end
  for _, treaty in world.treaties:each() do
    if not treaty.ended then join(treaty.kind, treaty, treaty.parties[1], treaty.parties[2]) end
  end
end

---@param world World
---@param cell integer
---@return table place the named river in the hex, or an empty table
local function river_in(world, cell)
  local place = defined("family", "places") and world.places[world.landmark[cell]]
  return place and place.kind == "river" and place or {}
end

---One line for each stretch from a source or a junction to the next junction or the mouth.
---@param world World
---@param position function
---@param add function
local function add_rivers(world, position, add)
  local rivers, inflows = world:cells(world.river:gt(0)), world:layer { type = "integer", min = 0, max = 6 }
  rivers:send(inflows, world.downstream, 1, "add")
  for start in rivers:where(inflows:ne(1) & world.downstream:ge(0)):each() do
    local cell, flux, cells = start, 0, { start }
    repeat
      local down = world.downstream[cell]
      if down < 0 then break end
      cell, flux, cells[#cells + 1] = down, world.river[cell], down
    until inflows[cell] ~= 1 or world.river[cell] == 0
    local river = river_in(world, start)
    local properties = { kind = "river", cell = start, flux = flux, number = river.id, name = river.name }
    add(json(properties), "MultiLineString", path_text(world, cells, position))
  end
end

---The paths of every `line` rule that are there this turn.
---@param world World
---@param position function
---@param add function
local function add_lines(world, position, add)
  for _, line in ipairs(rules.line) do
    for _, path in ipairs(lines.paths(world, line, world.turn)) do
      local properties = {
        kind = line.name, number = path.id, name = path.entry.name, legend = path.look.legend, since = path.from,
        color = ("#%06x"):format(path.look.color), width = path.look.width,
      }
      add(json(properties), "MultiLineString", path_text(world, path.cells, position))
    end
  end
end

---@param world World
---@param entry table
---@return table empire an empty table if it has none
local function owner_of(world, entry)
  return defined("list", "empires") and math.type(entry.empire) and world.empires[entry.empire] or {}
end

---@param world World
---@param position function
---@param add function
local function add_territories(world, position, add)
  for kind, list in pairs(hexes.id_layers()) do
    for id, polygons in pairs(outlines.of(world, world[kind])) do
      local coordinates = array_text(polygons, function(rings)
        return array_text(rings, function(ring) return ring_text(ring, position) end)
      end)
      local entry = world[list][id] or {}
      local properties, owner = { kind = kind, number = id, name = entry.name }, owner_of(world, entry)
      properties.empire, properties.empire_name = owner.id, owner.name
      add(json(properties), "MultiPolygon", coordinates)
    end
  end
end

---@param world World
---@param position function
---@param add function
local function add_sites(world, position, add)
  for _, site in ipairs(hexes.sites(world)) do add(json(site), "Point", position(outlines.centre(world, site.cell))) end
end

define.export "geojson" {
  doc = "hexes.geojson, with rivers, lines, territories and sites beside it, for GIS tools.",
  check = function() names.refuse_clashes("hexes.geojson", "kind", { "layer" }) end,
  write = function(world, out)
    local position = projection(world)
    local files = {
      hexes = add_hexes, rivers = add_rivers, lines = add_lines, territories = add_territories, sites = add_sites,
      relations = defined("family", "wars") and add_relations or nil,
    }
    for name, fill in pairs(files) do
      collection(out, name, function(add) fill(world, position, add) end)
    end
    out:note("the GeoJSON has regular hexes, in degrees that are not the world's latitudes, and leaves out the events")
  end,
}
