-- freeciv.sav: a scenario for Freeciv 3.0 to 3.2. Its HEX topology without ISO is exactly our grid.
local games = require("exports.games")
local hexes = require("exports.hexes")

local LEAST_SIDE, MOST_HEXES, MOST_PLAYERS = 16, 2048000, 150
local EXTRAS_PER_DIGIT = 4

local HEADER = [[
[scenario]
is_scenario=TRUE
name="wgsim %s"
players=FALSE
save_random=FALSE
game_version=3000000

[savefile]
options=" +version3"
version=40
rulesetdir="classic"
action_size=1
action_vector="Found City"
action_decision_size=1
action_decision_vector="nothing"
city_options_size=1
city_options_vector="Disband"
extras_size=%d
extras_vector="%s"
terrident={"name","identifier"
%s
}

[game]
server_state="S_S_INITIAL"
phase_mode="Concurrent"
phase_mode_stored="Concurrent"
level="Easy"
turn=0
year=-4000
save_players=FALSE
save_known=FALSE

[settings]
set={"name","value"
"topology","%s"
"generator","SCENARIO"
"mapsize","XYSIZE"
"xsize",%d
"ysize",%d
"aifill",%d
}
set_count=6

[map]
have_huts=TRUE
have_resources=TRUE
]]

---The server crashes on an odd height, and refuses a short side.
---@param world World
---@return integer columns, integer rows
local function padded_size(world)
  return math.max(world.columns, LEAST_SIDE), math.max(world.rows + world.rows % 2, LEAST_SIDE)
end

---@param plot Rule
---@param feature Rule?
---@param terrain Rule
---@param water boolean
---@param has_resource boolean
---@return string
local function terrain_of(plot, feature, terrain, water, has_resource)
  local t = tuning.freeciv
  local name = t.plots[plot.name] or feature and t.features[feature.name] or t.terrains[terrain.name]
    or water and t.other_water or t.other_land
  if not t.ruleset[name] then fail(('tuning "freeciv" names "%s", which is no terrain in its ruleset'):format(name)) end
  return has_resource and #t.ruleset[name] == 1 and t.other_water or name
end

---@param resource Rule
---@param terrain string
---@return string
local function extra_of(resource, terrain)
  local allowed = tuning.freeciv.ruleset[terrain]
  for _, likeness in ipairs(tuning.freeciv.resources[resource.name] or {}) do
    for index = 2, #allowed do
      if allowed[index] == likeness then return likeness end
    end
  end
  return allowed[resource.class == "luxury" and #allowed or 2]
end

---@param world World
---@param out Output
---@param terrain Expr
---@return string[] names, table<integer, integer> bits by cell, without rivers
local function extras(world, out, terrain)
  local names, places, bits, changed = { "River" }, {}, {}, 0
  local function put(cell, name)
    if not places[name] then names[#names + 1], places[name] = name, #names end
    bits[cell] = (bits[cell] or 0) | 1 << places[name]
  end
  for cell in world:cells(world.resource:ne("none")):each() do
    local resource = world.resource[cell]
    local name = extra_of(resource, terrain[cell])
    if name:lower() ~= resource.name then changed = changed + 1 end
    put(cell, name)
  end
  local oases = world.feature:is("oasis")
  for cell in world:cells(oases & world.resource:is("none")):each() do
    if terrain[cell] == "Desert" then put(cell, "Oasis") end
  end
  for _, ruin in ipairs(world.ruins) do put(ruin.cell, "Hut") end
  if changed > 0 then
    out:note(("freeciv.sav: %d resources became the nearest that Freeciv allows on their terrain"):format(changed))
  end
  return names, bits
end

---@param world World
---@param file OutputFile
---@param key string with %04d for the row
---@param filler string
---@param letters_of fun(cells: Cells, first: integer): string[]
local function write_rows(world, file, key, filler, letters_of)
  local columns, rows = padded_size(world)
  for y = 0, rows - 1 do
    local letters = y < world.rows and table.concat(letters_of(hexes.row(world, y), y * world.columns)) or ""
    file:write(key:format(y), '="', letters, filler:rep(columns - #letters), '"\n')
  end
end

---@param world World
---@param file OutputFile
---@param count integer how many extras there are
---@param bits table<integer, integer>
local function write_extras(world, file, count, bits)
  local river, digits = (world.river:gt(0) & world.surface.land) + 0, {}
  for value = 0, 15 do digits[value] = ("%x"):format(value) end
  for group = 0, (count - 1) // EXTRAS_PER_DIGIT do
    write_rows(world, file, ("e%02d_%%04d"):format(group), "0", function(cells, first)
      local row = cells:values(river)
      for index = 1, #row do
        row[index] = digits[(row[index] | (bits[first + index - 1] or 0)) >> EXTRAS_PER_DIGIT * group & 15]
      end
      return row
    end)
  end
end

---@param world World
---@param out Output
local function write(world, out)
  local file, ruleset, columns, rows = out:file("freeciv.sav"), tuning.freeciv.ruleset, padded_size(world)
  local terrain = world:snapshot(tabulate(terrain_of, world.plot, world.feature, world.terrain, world.surface.water,
    world.resource:ne("none")))
  local names, bits = extras(world, out, terrain)
  local identifiers, players = {}, math.min(#world.starts, MOST_PLAYERS)
  for name, entry in pairs(ruleset) do identifiers[#identifiers + 1] = ('"%s","%s"'):format(name, entry[1]) end
  file:write(HEADER:format(world.seed:gsub("[^%w ._-]", "_"):sub(1, 60), #names, table.concat(names, '","'),
    table.concat(identifiers, "\n"), world.wrap and "WRAPX|HEX" or "HEX", columns, rows, players > 0 and players or 5))
  write_rows(world, file, "t%04d", ":", function(cells)
    local row = cells:values(terrain)
    for index = 1, #row do row[index] = ruleset[row[index]][1] end
    return row
  end)
  write_extras(world, file, #names, bits)
  file:write("startpos_count=", #world.starts, "\n",
    #world.starts > 0 and 'startpos={"x","y","exclude","nations"\n' or "")
  for _, start in ipairs(world.starts) do file:write(('%d,%d,FALSE,""\n'):format(world:xy(start.cell))) end
  file:write(#world.starts > 0 and "}\n" or "")
  if columns ~= world.columns or rows ~= world.rows then
    out:note(("freeciv.sav is padded with ocean to %dx%d: Freeciv needs an even height and 16 hexes a side")
      :format(columns, rows))
  end
  out:note("freeciv.sav loads with freeciv-server -f. It leaves out city states, wonders, amounts, forests on hills, "
    .. "sea ice, teams and history; ruins became huts")
  games.advise_yields(world, out, "freeciv.sav", "freeciv")
end

define.export "freeciv" {
  doc = "freeciv.sav: a scenario for Freeciv 3.0 to 3.2.",
  check = function(world)
    games.require_game_view("freeciv.sav")
    local columns, rows = padded_size(world)
    if columns * rows > MOST_HEXES then
      fail(("Freeciv takes at most %d hexes, not %dx%d: use a smaller --size, or another export")
        :format(MOST_HEXES, columns, rows))
    end
  end,
  write = write,
}
