local cjson = require("cjson")
local support = require("spec.support")

describe("wars, treaties and provinces, as they are shown", function()
  -- Nobody acts, so the only wars and treaties are those made here.
  local world = support.world { size = "66x42", seed = 3, turns = 2, set = { view = "wars" },
    script = [[
      define.hook "still" { on = "empire_founded", run = function(world, event)
        world.empires[event.empire].passive = true
      end }
      define.hook "story" { on = "turn", turn = 2, run = function(world)
        world:declare_war(1, 2, { motive = "ambition" })
        world:make_treaty("alliance", 3, 4)
        world:make_treaty("vassalage", 3, 5)
        world:end_treaty(world:make_treaty("alliance", 1, 4))
      end }]] }
  local folder = support.export(world, "geojson,svg,save")
  local function features(name) return cjson.decode(support.read(folder .. "/" .. name .. ".geojson")).features end
  local function name(id) return world.empires[id].name end

  it("are lines in GeoJSON while they last", function()
    local found = {}
    for place, feature in ipairs(features("relations")) do
      local has = feature.properties
      found[place] = ("%s %d %s %d"):format(has.kind, has.from, has.to_name, has.since)
    end
    assert.same({ "war 1 " .. name(2) .. " 2", "alliance 3 " .. name(4) .. " 2", "vassalage 3 " .. name(5) .. " 2" },
      found)
  end)

  it("give each province's polygon its owner", function()
    local count, owned = 0, 0
    for _, feature in ipairs(features("territories")) do
      local has = feature.properties
      if has.kind == "province" then
        local owner = world.provinces[has.number].empire
        assert.same({ owner, owner and name(owner) }, { has.empire, has.empire_name })
        count, owned = count + 1, owned + (owner and 1 or 0)
      end
    end
    assert.equal(#world.provinces, count)
    assert.is_true(owned > 0)
  end)

  it("are in the picture's key", function()
    local svg = support.read(folder .. "/map.svg")
    local captions = { "Attacking (orange: both)", "Defending", "Alliance", "Lord and vassal", "Where a war began" }
    for _, text in ipairs(captions) do
      assert.matches(">" .. text .. "<", svg, 1, true)
    end
  end)

  it("are explained on a hex", function()
    local function explain(id)
      local place = ("%d,%d"):format(world:xy(world.empires[id].cell))
      return support.cli { "explain", folder .. "/world.wgs", place }.stdout
    end
    local text, province = explain(2), world.provinces[world.province[world.empires[2].cell]]
    assert.matches(("%s, since 2: %s against %s; motive: ambition"):format(world.wars[1].name, name(1), name(2)),
      text, 1, true)
    assert.matches("\nProvince +" .. province.name .. ", owned by ", text)
    assert.matches("vassal of " .. name(3) .. ", since 2", explain(5), 1, true)
    assert.not_matches("alliance with", explain(1))
  end)

  it("are measured", function()
    local measures, values = world._ruleset.lists.measure, {}
    for place, key in ipairs { "wars_declared", "war_years", "alliances", "vassals" } do
      values[place] = measures[key].value(world)
    end
    assert.same({ 1, 0, 1, 1 }, values)
  end)

  it("refuse a paint whose field is not declared", function()
    local result = support.failure { script = 'define.paint "x" { list = "wars", ids = "foes", color = "#000000" }' }
    assert.matches('declares no field "foes"', tostring(result), 1, true)
  end)
end)
