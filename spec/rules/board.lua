-- Small purpose-built maps for the specs of the living world.
local support = require("spec.support")

local CALM = [[
for _, name in ipairs { "drought", "flood", "wildfire", "thunderstorm", "blaze" } do
  if defined("disaster", name) then patch.disaster(name) { causes = unset } end
end
patch.tuning "villages" { wanderers_chance = 0 }
]]

-- Classic's plain averages make results easy to work out. The rest of the standard rules is put back.
local STANDARD = [[
for _, name in ipairs(defined "disaster") do
  patch.disaster(name) {
    holds_soil = name ~= "famine" and name ~= "plague", evaporates = name == "drought", gives_way = false,
  }
end
patch.card "bonfire" { land = { starts = unset, onto = unset } }
patch.disaster "thunderstorm" { priority = 40 }
patch.tuning "villages" { max_houses = 20, harm_stops_growth = true }
]]

local Board = {}
Board.__index = Board

local usual, latest = {}, {}

-- Loading the rules costs more than most boards do, so boards share them. Of those with a mod only the latest is
-- kept, since all that is kept slows the garbage collector.
local function ruleset_for(options)
  local standard = options.classic == nil and 'use "classic"\n' .. STANDARD or ""
  local parts = { standard .. (options.causes and "" or CALM), options.mod or "" }
  local key = tostring(options.classic) .. table.concat(parts, "\0")
  if options.mod and not latest[key] then latest = {} end
  local rulesets = options.mod and latest or usual
  if not rulesets[key] then
    local dir, mods = support.temp_dir(), options.classic == false and {} or { "mods/classic" }
    for place, text in ipairs(parts) do mods[#mods + 1] = support.write(("%s/part%d.lua"):format(dir, place), text) end
    rulesets[key] = support.load { mods = mods }
  end
  return rulesets[key]
end

-- Options: size, seed, wrap, fill (a tile), mod (Lua text), causes = true (keep chance spawns), and
-- classic: false for none of it, true for all.
local function new(options)
  options = options or {}
  local world, env = support.world {
    ruleset = ruleset_for(options), size = options.size or "9x9", seed = options.seed or 1, generate = false,
    set = { wrap = options.wrap or false },
  }
  local board = setmetatable({ world = world, env = env }, Board)
  board.middle = world:cell(world.columns // 2, world.rows // 2)
  world:set_tile(options.fill or "grassland", world.all)
  return board
end

function Board:lay(tile, cells, level)
  self.world:set_tile(tile, cells)
  if level then self.world:cells(type(cells) == "number" and { cells } or cells):set(self.world.water_level, level) end
  return self
end

-- Lays the middle's neighbours, from the east round to the north-east.
function Board:surround(tiles)
  for side, cell in ipairs(self.world:neighbors(self.middle)) do self:lay(tiles[side] or tiles, cell) end
  return self
end

function Board:village(houses, cell, kind)
  self.world:found_village(cell or self.middle, kind or "plain", houses)
  return self
end

function Board:start(disaster, cells)
  self.world:start_disaster(disaster, cells or self.middle)
  return self
end

function Board:run(system, times)
  for _ = 1, times or 1 do support.run_system(self.world, system) end
  return self
end

-- The first half of a turn.
function Board:settle()
  return self:run("soil"):run("lakes")
end

function Board:tile(cell) return self.world.tile[cell or self.middle].name end
function Board:level(cell) return self.world.water_level[cell or self.middle] end
function Board:houses(cell) return self.world.houses[cell or self.middle] end
function Board:find(condition) return self.world:cells(condition):array() end
function Board:count(condition) return self.world:count(condition) end

function Board:disaster(cell)
  local disaster = self.world.disaster[cell or self.middle]
  return disaster and disaster.name or "none"
end

-- Hexes far enough apart that what happens in each is a separate trial.
function Board:lattice(step)
  local cells = {}
  for y = step // 2, self.world.rows - 1 - step // 2, step do
    for x = step // 2, self.world.columns - 1 - step // 2, step do cells[#cells + 1] = self.world:cell(x, y) end
  end
  return cells
end

-- Fails unless `hits` of `trials` is within four standard deviations of `chance`.
local function assert_rate(chance, hits, trials)
  local spread = 4 * math.sqrt(trials * chance * (1 - chance))
  assert(math.abs(hits - trials * chance) <= spread, ("%d of %d is not a rate of %g"):format(hits, trials, chance))
end

return { new = new, assert_rate = assert_rate }
