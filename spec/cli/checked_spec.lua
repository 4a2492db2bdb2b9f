local support = require("spec.support")
local errors = require("wgsim.runtime.errors")
local loader = require("wgsim.rules.loader")
local mods = require("wgsim.rules.mod")
local precompiled = require("wgsim.runtime.precompiled")
local record = require("wgsim.rules.record")

describe("rules that the build has checked", function()
  ---@return any plain with rules by their titles, and functions by their places
  local function plain(value)
    if record.entries[value] then return record.entries[value].title end
    if type(value) == "function" then return errors.place_of(value) or "function" end
    if type(value) ~= "table" then return math.type(value) and { math.type(value), value } or value end
    local copy = { is_condition = require("wgsim.rules.conditions").is_marked(value) }
    for key, item in pairs(value) do copy[record.entries[key] and plain(key) or key] = plain(item) end
    return copy
  end

  local function all_fields(script)
    local fields = {}
    for _, list in pairs(loader.load { base = mods.base(), script = mods.shipped(script, "scripts") }.lists) do
      for _, rule in ipairs(list) do
        for key, value in pairs(rule) do fields[plain(rule) .. "." .. key] = plain(value) end
      end
    end
    return fields
  end

  it("come out the same without their checks", function()
    local was_checked = precompiled.was_checked
    finally(function() precompiled.was_checked = was_checked end)
    for _, script in ipairs(mods.shipped_names("scripts")) do
      precompiled.was_checked = function() return false end
      local checked = all_fields(script)
      precompiled.was_checked = function() return true end
      assert.same(checked, all_fields(script), script)
    end
  end)

  local function installation()
    local root, build = support.temp_dir(), support.PROGRAM:match("^(.*)/")
    support.shell { "mkdir", "-p", root .. "/build/copy" }
    support.shell { "cp", "-r", "src", "rules", "scripts", root }
    support.shell { "cp", "-r", build .. "/wgsim", build .. "/modules", root .. "/build/copy" }
    return root, function(...)
      return support.shell {
        root .. "/build/copy/wgsim", "standard", "--size", "duel", "--turns", "0", "--export", "none", cwd = root, ...
      }
    end
  end

  local function replace(path, old, new)
    local text, count = support.read(path):gsub(old, new, 1)
    assert.equal(1, count)
    support.write(path, text)
  end

  it("are checked again once a rule file is edited, and are then left off the build's list", function()
    local root, run = installation()
    local function listed() return support.shell { root .. "/build/copy/wgsim", "_checked" }.stdout end
    assert.matches("^%x+\n", listed())
    replace(root .. "/rules/terrain/biomes.lua", "cost = 50,", 'cost = "high",')
    assert.matches("cost must be a", run().stderr)
    assert.equal("", listed())
  end)

  it("are checked again once a rule file is gone", function()
    local root, run = installation()
    os.remove(root .. "/rules/chronicle/kinds.lua")
    assert.matches("kind", run().stderr)
  end)

  it("are checked again once the engine is edited", function()
    local root, run = installation()
    replace(root .. "/src/wgsim/rules/builtin.lua", "layer.min > layer.max", "layer.min < layer.max")
    assert.matches("min is above max", run().stderr)
  end)
end)
