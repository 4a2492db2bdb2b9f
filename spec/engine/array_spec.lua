local support = require("spec.support")

describe("world:array", function()
  local world = support.world { size = "6x1", rules = false }

  it("is read when the expression runs, at the nearest key", function()
    local array = world:array(3)
    local read = array:at(world.x - 1)
    array[0], array[2] = 1.5, -4
    assert.same({ 1.5, 1.5, 0, -4, -4, -4 }, world.all:values(read))
    array[1] = 7
    assert.same({ 1.5, 1.5, 7, -4, -4, -4 }, world.all:values(read))
    assert.equal(7, array[1])
  end)

  it("refuses bad lengths, keys and values", function()
    for code, message in pairs {
      ["world:array(0)"] = "length is a whole number", ["world:array(3)[3] = 1"] = "keys 0 to 2, not 3",
      ["print(world:array(3).size)"] = "keys 0 to 2", ["world:array(3)[1] = 'x'"] = "holds numbers",
    } do
      local script = ('define.stage "s" { run = function(world) %s end }'):format(code)
      assert.matches(message, support.failure { size = "6x1", rules = false, script = script })
    end
  end)
end)
