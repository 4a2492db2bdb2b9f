local support = require("spec.support")

describe("_lookup_pairs", function()
  it("gives the number of each pair and 0 for the rest, and forgets those of the last call", function()
    local world, rng = support.world { size = "20x14", generate = false }, require("wgsim.core").rng(5)
    for _, most in ipairs { 5, 19, 900, 3 } do
      local rows, model = {}, {}
      for place = 1, 3 * most do
        rows[place] = { from = rng:integer(0, most), to = rng:integer(0, 13), value = place }
        model[rows[place].from .. " " .. rows[place].to] = place
      end
      local values = world:_lookup_pairs("test", rows):at(world.x * 60 // (most < 900 and 60 or 1), world.y)
      for cell = 0, world.cell_count - 1 do
        local x, y = world:xy(cell)
        assert.equal(model[x * (most < 900 and 1 or 60) .. " " .. y] or 0, values[cell])
      end
    end
    assert.has_error(function() world:_lookup_pairs("test", { { from = 1, to = -1, value = 2 } }) end)
  end)
end)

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
