-- wesnoth.map: a map for Battle for Wesnoth. Its hexes stand in staggered columns, which are our rows after a quarter
-- turn: north is to the right, and every neighbour is kept.
local games = require("exports.games")
local sides_of = require("exports.wesnoth_sides")
local twins_of = require("exports.wesnoth_twins")

local FILE = "wesnoth.map"
local MOST_SIDE = 999 -- the game reads columns and rows 0 to 1,000, and the outermost are the border

---@param codes table<string, string>?
---@param terrain Rule
---@return string?
local function code_on(codes, terrain)
  return codes and (codes[terrain.name] or codes.other)
end

---@param world World
---@param cell integer
---@param ledger Ledger
---@param twin? fun(cell: integer): integer
---@return string ground, string overlay
local function landscape(world, cell, ledger, twin)
  local t, terrain, land = tuning.wesnoth, world.terrain[cell], world.surface[cell].land
  if land and world.river[cell] > 0 then
    local x, y = world:xy(twin and math.min(cell, twin(cell)) or cell)
    -- This colours the hexes in three, so that no two neighbours match.
    return (world.river[cell] <= t.great_river or (x - y // 2 - y) % 3 == 0) and t.ford or t.river, ""
  end
  local ground = code_on(t.plots[world.plot[cell].name], terrain)
    or ledger:translate(terrain, t.terrains, land and "Gs" or "Ww")
  local cover = code_on(ledger:translate(world.feature[cell], t.features), terrain) or ""
  if cover == "" or cover:find("^^") then return ground, cover end
  return cover, ""
end

---Few of the game's units can cross deep water.
---@param world World
---@return boolean
local function sides_can_meet(world)
  local deep = world.terrain:is("ocean")
  -- Leaving out the first column cuts the wrap.
  local shores, first = world:components(~deep & world.x:gt(0)).id, nil
  for _, start in ipairs(world.starts) do
    local shore = shores[start.cell]
    if shore > 0 and shore ~= (first or shore) then return false end
    first = shore > 0 and shore or first
  end
  return true
end

---@param world World
---@param out Output
local function write(world, out)
  local t, file, ledger, keeps = tuning.wesnoth, out:file(FILE), games.ledger(), {}
  local twin = twins_of(world)
  local placed, villages = sides_of(world, twin)
  for side, start in ipairs(world.starts) do keeps[start.cell] = side .. " " .. t.keep end
  -- The outermost ring is a border that nobody enters. It repeats the landscape beside it, as does the first column
  -- where an even height leaves one to fill.
  local last_column, uncounted = world.rows | 1, games.ledger()
  for row = 0, world.columns + 1 do
    local codes = {}
    for column = 0, last_column + 1 do
      local x, y = row - 1, last_column - column
      local cell = world:cell(clamp(x, 0, world.columns - 1), clamp(y, 0, world.rows - 1)) --[[@as integer]]
      local inside = x >= 0 and x < world.columns and y >= 0 and y < world.rows
      local ground, overlay = landscape(world, cell, inside and ledger or uncounted, twin)
      if inside and placed[cell] == "village" then overlay = code_on(t.villages, world.terrain[cell]) or "" end
      codes[column + 1] = inside and (keeps[cell] or placed[cell] == "castle" and t.castle) or ground .. overlay
    end
    file:write(table.concat(codes, ", "), "\n")
  end
  ledger:report(out, FILE)
  out:note(("%s goes in editor/maps of Wesnoth's user data. It is turned, with north to the right; sides: %d, villages "
    .. "for each: %d. It leaves out %sresources, city states, wonders, ruins, teams and history")
    :format(FILE, #world.starts, villages, world.wrap and "the wrap, " or ""))
  if not sides_can_meet(world) then
    out:note(FILE .. " has deep water between some sides: try --set regions=largest --set wrap=false")
  end
end

define.export "wesnoth" {
  doc = "wesnoth.map, for Battle for Wesnoth.",
  check = function(world)
    games.require_game_view(FILE)
    if world.columns > MOST_SIDE or world.rows > MOST_SIDE then
      fail(("a Wesnoth map is at most %dx%d, not %dx%d: use a smaller --size, or another export")
        :format(MOST_SIDE, MOST_SIDE, world.columns, world.rows))
    end
  end,
  write = write,
}
