-- map.tmx and its tileset, for the Tiled editor and the engines that read its maps.
local as_text = require("exports.names").as_text
local hexes = require("exports.hexes")

local function badge(layer, x, y, symbol, symbols)
  return { layer = layer, x = x, y = y, symbol = symbol, symbols = symbols or {} }
end

define.tuning "tiled" {
  doc = "The tile layers, bottom first. One with `x` and `y` is a badge at that offset; the others fill their hexes.",
  layers = {
    { layer = "biome" }, { layer = "terrain", hidden = true }, { layer = "tile", hidden = true },
    badge("plot", 0, -9, false, { hills = "hill", mountain = "peak" }),
    badge("feature", -8, 2, "dot", { forest = "tree", jungle = "palm", marsh = "reeds" }),
    badge("resource", 8, 2, "diamond"),
  },
  river_color = "#2f6fae", other_color = "#8a8a8a",
}

-- Sizes are even, since Tiled rounds odd ones down.
local WIDTH, HEIGHT, SIDE, ROW, SHEET_COLUMNS, BADGE = 28, 32, 16, 24, 16, 11
local DIRECTIONS = { [0] = "east", "south_east", "south_west", "west", "north_west", "north_east" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---XML forbids control characters, U+FFFE and U+FFFF, even as entities.
---@param name any
---@return string
local function escaped(name)
  return (as_text(name):gsub("%c", " "):gsub("\xEF\xBF[\xBE\xBF]", " "):gsub('[&<>"]', ENTITIES))
end

---@alias Tile { layer: string, name: string, draw: fun(canvas: table, x: number, y: number) }

---@param color integer|string
---@return function
local function whole_hex(color)
  return function(canvas, x, y)
    -- Rows of whole pixels, so that tiles meet with no soft edges to show the background through.
    local path = {}
    for row = 0, HEIGHT - 1 do
      local half = math.min(WIDTH // 2, math.ceil((math.min(row, HEIGHT - 1 - row) + 0.5) * WIDTH / (HEIGHT - SIDE)))
      local top = y - HEIGHT // 2 + row
      path[row + 1] = ("M %d %d L %d %d L %d %d L %d %d Z")
        :format(x - half, top, x + half, top, x + half, top + 1, x - half, top + 1)
    end
    canvas:path { path = table.concat(path, " "), fill = color }
  end
end

---@param world World
---@param spec table one of the tuning's layers
---@param tiles Tile[] gains this layer's tiles
---@return Expr gids
local function add_layer(world, spec, tiles)
  local kind, gids = rules.layer[spec.layer].of, {}
  for id, name in ipairs(hexes.names(rules.layer[spec.layer]) or {}) do
    local color = kind and kind.fields.color and rules[kind.name][id].color or tuning.tiled.other_color
    local symbol = spec.x and ((spec.symbols or {})[name] or spec.symbol)
    if symbol or not spec.x then
      local function draw_badge(canvas, x, y)
        canvas:symbol { symbol = rules.symbol[symbol], x = x + spec.x, y = y + spec.y, size = BADGE, color = color }
      end
      tiles[#tiles + 1] = { layer = spec.layer, name = name, draw = spec.x and draw_badge or whole_hex(color) }
      gids[id] = #tiles
    end
  end
  return lookup(gids, world[spec.layer])
end

---A river's tile is an arrow at the foot of the hex, pointing downstream.
---@param world World
---@param tiles Tile[]
---@return Expr gids
local function add_rivers(world, tiles)
  local gids = world.river * 0
  for side = 0, 5 do
    local dx, dy = 3 * math.cos(side * math.pi / 3), 3 * math.sin(side * math.pi / 3)
    tiles[#tiles + 1] = { layer = "river", name = DIRECTIONS[side], draw = function(canvas, x, y)
      y = y + 9
      canvas:path { fill = tuning.tiled.river_color, path = ("M %.2f %.2f L %.2f %.2f L %.2f %.2f Z"):format(
        x + 1.5 * dx, y + 1.5 * dy, x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx) }
    end }
    gids = where(world.river:gt(0) & world.downstream:is(world.here:neighbor(side)), #tiles, gids)
  end
  return gids
end

---@param out Output
---@param file OutputFile
---@param tiles Tile[]
local function write_tileset(out, file, tiles)
  local width, height = SHEET_COLUMNS * WIDTH, math.ceil(#tiles / SHEET_COLUMNS) * HEIGHT
  out:picture("tiles.png", width, height, function(canvas)
    for index, tile in ipairs(tiles) do
      local column, row = (index - 1) % SHEET_COLUMNS, (index - 1) // SHEET_COLUMNS
      tile.draw(canvas, column * WIDTH + WIDTH // 2, row * HEIGHT + HEIGHT // 2)
    end
  end)
  file:write((' <tileset firstgid="1" name="wgsim" tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">\n')
    :format(WIDTH, HEIGHT, SHEET_COLUMNS * height // HEIGHT, SHEET_COLUMNS))
  file:write(('  <image source="tiles.png" width="%d" height="%d"/>\n'):format(width, height))
  for index, tile in ipairs(tiles) do
    file:write(('  <tile id="%d" type="%s"><properties><property name="name" value="%s"/></properties></tile>\n')
      :format(index - 1, tile.layer, escaped(tile.name)))
  end
  file:write(" </tileset>\n")
end

---@param sites table[] with those of a kind together
---@return integer
local function count_groups(sites)
  local count = 0
  for index, site in ipairs(sites) do
    if index == 1 or site.kind ~= sites[index - 1].kind then count = count + 1 end
  end
  return count
end

---@param world World
---@param file OutputFile
---@param sites table[]
---@param id integer of the last layer so far
local function write_sites(world, file, sites, id)
  for index, site in ipairs(sites) do
    if index == 1 or site.kind ~= sites[index - 1].kind then
      id = id + 1
      local group = site.kind .. "s"
      file:write(index > 1 and " </objectgroup>\n" or "", (' <objectgroup id="%d" name="%s">\n'):format(id, group))
    end
    local x, y = world:xy(site.cell)
    file:write(('  <object id="%d" name="%s" type="%s" x="%d" y="%d"><point/></object>\n'):format(
      index, escaped(site.name), site.kind, WIDTH * x + WIDTH // 2 * (1 + y % 2), ROW * y + HEIGHT // 2))
  end
  file:write(#sites > 0 and " </objectgroup>\n" or "")
end

define.export "tiled" {
  doc = "map.tmx and tiles.png, for the Tiled editor.",
  write = function(world, out)
    local file, tiles, layers, sites = out:file("map.tmx"), {}, {}, hexes.sites(world)
    for _, spec in ipairs(tuning.tiled.layers) do
      if defined("layer", spec.layer) then
        layers[#layers + 1] = { name = spec.layer, hidden = spec.hidden, gids = add_layer(world, spec, tiles) }
      end
    end
    layers[#layers + 1] = { name = "river", gids = add_rivers(world, tiles) }
    file:write('<?xml version="1.0" encoding="UTF-8"?>\n',
      ('<map version="1.8" orientation="hexagonal" renderorder="right-down" width="%d" height="%d"')
        :format(world.columns, world.rows),
      (' tilewidth="%d" tileheight="%d" hexsidelength="%d" staggeraxis="y" staggerindex="odd"')
        :format(WIDTH, HEIGHT, SIDE),
      (' nextlayerid="%d" nextobjectid="%d">\n'):format(#layers + count_groups(sites) + 1, #sites + 1),
      (' <properties><property name="seed" value="%s"/>'):format(escaped(world.seed)),
      ('<property name="wrap" type="bool" value="%s"/></properties>\n'):format(world.wrap))
    write_tileset(out, file, tiles)
    for id, layer in ipairs(layers) do
      file:write((' <layer id="%d" name="%s" width="%d" height="%d"%s>\n  <data encoding="csv">\n'):format(
        id, layer.name, world.columns, world.rows, layer.hidden and ' visible="0"' or ""))
      file:numbers(layer.gids, ",")
      file:write("\n</data>\n </layer>\n")
    end
    write_sites(world, file, sites, #layers)
    file:write("</map>\n")
    out:note("map.tmx leaves out heights, climate, amounts, villages and territories; hexes.csv has them")
  end,
}
