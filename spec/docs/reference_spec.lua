local support = require("spec.support")
local reference = require("src.reference")

describe("the generated reference", function()
  local files = reference.files()

  for path, text in pairs(files) do
    it(path .. " is up to date", function()
      assert(support.read(support.ROOT .. "/" .. path) == text, path .. " is stale: run make reference")
    end)
  end

  it("gives a field's type, default and meaning", function()
    assert.matches("| `cost` | number of 0 or more | `100` | For a culture", files["docs/reference.md"], 1, true)
    assert.matches("---@field cost? number # For a culture", files["src/types/generated/fields.lua"], 1, true)
  end)
end)

describe("the type definitions", function()
  local world, env = support.world { size = "8x8", generate = false }

  local function assert_declared(names, file, format)
    local text = support.read(support.ROOT .. "/src/types/" .. file)
    for name, value in pairs(names) do
      if type(value) == "function" and not name:find("^_") then
        assert(text:find(format:format(name), 1, true), name .. " is missing from src/types/" .. file)
      end
    end
  end

  it("declare every method of an expression", function()
    assert_declared(require("wgsim.expr.expr").methods, "expr.lua", "function Expr:%s(")
  end)

  it("declare every method of the world", function()
    local methods = {}
    for name, value in next, debug.getmetatable(world).__index do
      if not env.defined("action", name) then methods[name] = value end
    end
    assert_declared(methods, "world.lua", "function World:%s(")
  end)

  it("declare every global that Lua itself lacks", function()
    local own = {}
    for name, value in next, env do own[name] = not _G[name] and value or nil end
    assert_declared(own, "globals.lua", "function %s(")
  end)
end)
