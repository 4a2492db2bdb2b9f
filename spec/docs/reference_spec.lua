local support = require("spec.support")
local reference = require("src.reference")

describe("the generated reference", function()
  local files = reference.files()

  for path, text in pairs(files) do
    it(path .. " is up to date", function()
      assert(support.read(support.ROOT .. "/" .. path) == text, path .. " is stale: run make reference")
    end)
  end

  -- Not among the quick ones, which a modder who has edited rules/ may run.
  it("lists the rules as they are shipped, and they pass every check #slow", function()
    for path, text in pairs(reference.shipped()) do
      assert(support.read(support.ROOT .. "/" .. path) == text, path .. " is stale: run make shipped")
    end
    assert.same({}, require("wgsim.run.planner").load({ thorough = "shipped too" }).registry.warnings)
  end)

  it("gives a field's type, default and meaning", function()
    assert.matches("| `cost` | number of 0 or more | `100` | For a culture", files["docs/reference.md"], 1, true)
    assert.matches("---@field cost? number # For a culture", files["src/types/generated/fields.lua"], 1, true)
  end)
end)
