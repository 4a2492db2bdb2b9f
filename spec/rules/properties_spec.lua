-- Any size, wrap and settings give a world that meets the invariants, or a clear refusal.
local invariants = require("spec.support.invariants")
local support = require("spec.support")
local core = require("wgsim.core")

local function draw(rng, ruleset)
  local side = rng:pick { 3, 8, 20, 50 }
  local set = { wrap = rng:chance(0.5), land = rng:pick { 0, 100, rng:integer(0, 100), rng:integer(20, 80) } .. "%" }
  local candidates = {
    players = function() return rng:pick { 0, 1, 2, 5, 30 } end,
    city_states = function() return rng:pick { 0, 3, 200 } end,
    cultures = function() return rng:pick { 0, 1, 7, 1000 } end,
    growth_rate = function() return rng:pick { 0, 0.1, 1000 } end,
    size_variety = function() return rng:pick { 0, 100 } end,
    teams = function() return rng:pick { 0, 2, 3 } end,
    picture_year = function() return rng:pick { 0, 7, 1000 } end,
    picture_focus = function() return rng:pick { "0,0,1,1", "1,1,5,4" } end,
    latitude = function() return rng:integer(-90, 90) .. ":" .. rng:integer(-90, 90) end,
  }
  for _, setting in ipairs(ruleset.lists.setting) do
    local values = setting.type == "boolean" and { true, false } or setting.values
    if type(values) == "function" then values = values() end
    if set[setting.name] == nil and rng:chance(0.3) then
      if candidates[setting.name] then set[setting.name] = candidates[setting.name]() end
      if values then set[setting.name] = rng:pick(values) end
    end
  end
  set.picture_size = rng:pick { 64, 300, 820 }
  local seed, size = rng:integer(1, 1000000), rng:integer(1, side) .. "x" .. rng:integer(1, side)
  return { ruleset = ruleset, seed = seed, size = size, set = set }
end

-- What each setting may be refused with. The message says what would work.
local REFUSALS = {
  players = "%d.* fit", teams = "teams: .*%d would", symmetry = "%d would do", picture_focus = "the focus.*%d",
  player = 'player "%l+".*: ',
}

local function assert_refused(options, message)
  local asked = setmetatable({ player = options.declared }, { __index = options.set })
  for name, pattern in pairs(REFUSALS) do
    if asked[name] and message:find(pattern) then return end
  end
  local has_players = options.set.teams or options.declared
  assert(has_players and (message:find(REFUSALS.players) or message:find("declared")), message)
end

local function check(options, exports)
  local made, world = pcall(support.world, options)
  if not made then return assert_refused(options, world) end
  local land = tonumber(options.set.land:sub(1, -2)) / 100 * world.cell_count
  local whole = world.settings.symmetry == "none"
  local slack = whole and math.max(0.02 * world.cell_count, 2) or 0.03 * world.cell_count + 3
  assert.near(land, world:count(world.surface.land), slack)
  invariants.geography(world)
  invariants.cultures(world)
  assert.equal(world.settings.players, #world.starts)
  support.advance(world, 30)
  invariants.empires(world)
  invariants.peoples(world)
  local written, folder = pcall(support.export, world, exports)
  if not written then return assert_refused(options, folder) end
  assert.equal(world.cell_count, #require("cjson").decode(support.read(folder .. "/world.json")).layers.biome)
end

local PLAYERS = [[
  define.player "ur" { at = { u = 0.3, v = 0.4 }, team = 1 }
  define.player "tyre" { prefers = { coastal = true } }
  define.player "thule" { on = { latitude = { min = 10 } } }
]]

local function trials(first, last, mods, script)
  local ruleset = support.load { mods = mods, script = script }
  for trial = first, last do
    local options = draw(core.rng(core.hash("properties", trial)), ruleset)
    local all = "json,png,svg,html,save,chronicle,csv,geojson,tiled,freeciv,civ5,gazetteer,wesnoth,unciv"
    options.declared = script
    local ok, problem = pcall(check, options, trial % 3 == 0 and all or "json")
    if not ok then
      local settings = require("wgsim.util.json").encode(options.set)
      problem = type(problem) == "table" and problem.message or problem
      error(("trial %d: --seed %d --size %s %s\n%s"):format(trial, options.seed, options.size, settings, problem), 0)
    end
  end
end

describe("random requests", function()
  it("hold from 1x1 up", function()
    for _, size in ipairs { "1x1", "1x2", "2x1", "3x3", "1x40", "40x1" } do
      for _, land in ipairs { "0%", "50%", "100%" } do
        check({ size = size, seed = 1, set = { land = land, picture_size = 200 } }, "json,png,html,save,chronicle")
      end
    end
  end)
  it("hold for the base rules", function() trials(1, 24) end)
  it("hold for the classic rules", function() trials(61, 66, { "mods/classic" }) end)
  it("hold with declared players", function() trials(81, 92, nil, PLAYERS) end)
  it("hold in many more trials #slow", function()
    trials(25, 60)
    trials(67, 80, { "mods/classic" })
    trials(93, 110, nil, PLAYERS)
    trials(111, 600)
    trials(601, 750, nil, PLAYERS)
  end)
end)
