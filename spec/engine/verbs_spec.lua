-- No kind of rule is beyond a mod's reach.
local support = require("spec.support")

describe("patch and remove", function()
  local lists, names = support.load({}).lists, {}
  for _, kind in ipairs(lists.kind) do
    local rule = lists[kind.name][#lists[kind.name]] -- no player is declared
    names[kind.name] = kind.name == "tuning" and "villages" or rule and rule.name
  end

  it("change a base rule of every kind", function()
    local lines = {}
    for kind, name in pairs(names) do lines[#lines + 1] = ('patch.%s %q { doc = "patched" }'):format(kind, name) end
    local patched = support.load({ script = table.concat(lines, "\n") }).lists
    for kind, name in pairs(names) do assert.are.equal("patched", patched[kind][name].doc, kind) end
  end)

  it("take away one of every kind, or name what still refers to it #slow", function()
    for kind, name in pairs(names) do
      local ok, result = pcall(support.load, { script = ("remove.%s %q"):format(kind, name) })
      if ok then assert.is_nil(result.lists[kind][name], kind) else assert.matches(name, result, 1, true) end
    end
  end)
end)
