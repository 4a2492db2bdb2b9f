local support = require("spec.support")

describe("listing where a stored layer differs", function()
  for _, spec in ipairs {
    { type = "integer", min = 0, max = 9 }, { type = "integer", min = -9, max = 9, default = 0 },
    { type = "integer", min = 0, max = 999 }, { type = "integer", min = -99999, max = 99999, default = 0 },
    { type = "number" },
  } do
    it(("agrees with a loop for a layer of %ss from %s"):format(spec.type, spec.min), function()
      local world = support.world { size = "37x11", rules = false, generate = false }
      local a, b, last = world:layer(spec), world:layer(spec), world.cell_count - 1
      math.randomseed(1)
      for _ = 1, 40 do
        a[math.random(0, last)], b[math.random(0, last)] = math.random(-2, 2), math.random(-2, 2)
      end
      a[0], b[0], a[last], b[last] = -0.0, 0, 1, 2
      local function where(test)
        local cells = {}
        for cell = 0, last do cells[#cells + 1] = test(a[cell], b[cell]) and cell or nil end
        return cells
      end
      assert.same(where(function(x, y) return x ~= y end), world:cells(a:ne(b)):array())
      assert.same(where(function(x) return x ~= 0 end), world:cells(a:ne(0)):array())
      assert.same(where(function(x, y) return x == y end), world:cells(a:is(b)):array())
      assert.same(where(function(x) return x == 2 end), world:cells(a:is(2)):array())
      assert.same(where(function(x) return x > 0 end), world:cells(a:gt(0)):array())
      assert.same(where(function(x) return x > 1 end), world:cells(a:gt(1)):array())
    end)
  end

  it("notices every kind of write after the layers were found equal", function()
    local world = support.world { size = "9x7", rules = false, generate = false }
    for name, write in pairs {
      cell = function(layer) layer[5] = 3 end,
      constant = function(layer) world:cells({ 5 }):set(layer, 3) end,
      expression = function(layer) world.all:set(layer, world.here:is(5) * 3) end,
      send = function(layer) world:cells({ 5 }):send(layer, world.here, 3, "max") end,
      impact = function(layer) world:impact(layer):ban(5, 0) end,
    } do
      for written = 1, 2 do
        local spec = { type = "integer", min = 0, max = 99 }
        local layers = { world:layer(spec), world:layer(spec) }
        local differs = layers[1]:ne(layers[2])
        assert.equal(0, #world:cells(differs) + #world:cells(differs))
        write(layers[written])
        assert.same({ 5 }, world:cells(differs):array(), name)
      end
    end
  end)
end)
