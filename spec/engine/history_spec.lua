local support = require("spec.support")
local core = require("wgsim.core")
local history = require("wgsim.past.history")

local SCRIPT = [[
  define.kind "mood" {}
  define.mood "calm" {}
  define.mood "cross" {}
  define.layer "debt" { type = "integer", min = -70000, max = 70000, changes = true }
  define.layer "level" { type = "number", changes = true }
  define.layer "lit" { type = "boolean", changes = true }
  define.layer "mood" { of = "mood", optional = true, changes = true }
  define.layer "double" { type = "integer", changes = true, value = function(world) return world.debt * 2 end }
  define.layer "hidden" { type = "integer", changes = true, export = false }
  define.layer "still" { type = "integer" }
  define.system "stir" { run = function(world)
    world.debt = where(chance("debt", 0.1), roll("by", 100000) - 50000, world.debt)
    world.level = where(chance("level", 0.1), random("to") - 0.5, world.level)
    world.lit = chance("lit", 0.3)
    world.mood = where(chance("mood", 0.2), where(chance("which", 0.5), "calm", "cross"), "none")
  end }
]]
local RECORDED = { "debt", "double", "level", "lit", "mood" }

local function stirred(size, turns, script)
  return support.world { size = size, turns = turns, rules = false, script = script or SCRIPT }
end

local function plain(value)
  if value == nil then return "none" end
  return type(value) == "table" and value.name or value
end

local function value_at(changes, turn)
  local value
  for _, change in ipairs(changes) do
    if change.turn <= turn then value = change.value end
  end
  return value
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for key, item in pairs(value) do result[key] = copy(item) end
  return result
end

describe("recorded history", function()
  it("holds the exported layers that change, and no others", function()
    local world, names = stirred("5x4", 1), {}
    for name in pairs(world._history) do names[#names + 1] = name end
    table.sort(names)
    assert.same(RECORDED, names)
    assert.is_nil(history.of_cell(world, "still", 0))
  end)

  it("gives every hex's value at every turn", function()
    local world, seen = stirred("9x7", 0), {}
    for turn = 0, 30 do
      for _, name in ipairs(RECORDED) do
        for cell = 0, 62 do seen[name .. cell .. "@" .. turn] = plain(world[name][cell]) end
      end
      support.advance(world, 1)
    end
    for _, name in ipairs(RECORDED) do
      for cell = 0, 62 do
        local changes, thinned = history.of_cell(world, name, cell)
        assert.is_nil(thinned)
        for turn = 0, 30 do assert.equal(seen[name .. cell .. "@" .. turn], value_at(changes, turn)) end
      end
    end
  end)

  it("carries on from its plain data alone", function()
    local straight, resumed = stirred("9x7", 20), stirred("9x7", 8)
    for name, track in pairs(resumed._history) do resumed._history[name] = copy(track) end
    resumed._private.recordings = nil
    support.advance(resumed, 12)
    assert.same(straight._history, resumed._history)
  end)

  it("keeps names when the rules are numbered anew", function()
    local old = stirred("9x7", 12)
    local new = stirred("9x7", 12, SCRIPT:gsub('define.mood "calm"', 'define.mood "sly" {} %0'))
    new._history.mood, new._private.recordings = copy(old._history.mood), nil
    for cell = 0, 62 do assert.same(history.of_cell(old, "mood", cell), (history.of_cell(new, "mood", cell))) end
    assert.same({ "sly", "calm", "cross" }, new._history.mood.names)
  end)

  it("thins all layers alike when one is busy, and still ends on the present", function()
    local world = stirred("128x80", 200, [[
      define.layer "busy" { type = "number", changes = true }
      define.layer "quiet" { type = "integer", changes = true }
      define.system "stir" { run = function(world) world.busy, world.quiet[0] = random("busy"), world.turn end }
    ]])
    assert.is_true(#table.concat(world._history.busy.frames) < 3.6e6)
    local changes, thinned = history.of_cell(world, "busy", 5)
    assert.is_number(thinned)
    assert.same({ turn = 200, value = world.busy[5] }, changes[#changes])
    assert.same(world._history.busy.turns, world._history.quiet.turns)
  end)

  it("looks at a large map less often", function()
    local world = stirred("700x700", 9, [[
      define.layer "clock" { type = "integer", min = 0, max = 99, changes = true }
      define.system "tick" { run = function(world) world.clock[0] = world.turn end }
    ]])
    assert.same({ 0, 4, 8 }, world._history.clock.turns)
  end)

  it("refuses damaged frames", function()
    for _, frame in ipairs { "\0", "\128", "\8\2", "\1\5\2", "\255\255\255\255\255\1\0" } do
      assert.error_matches(function() core.apply_changes(core.layer(4, 0, 9), frame) end, "damaged")
    end
  end)
end)
