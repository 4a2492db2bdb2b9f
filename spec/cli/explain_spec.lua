local support = require("spec.support")

describe("wgsim explain", function()
  local world, env = support.world { size = "66x42", seed = 3 }
  local owners, watched = {}, world.starts[1].cell
  for _ = 1, 40 do
    support.advance(world, 1)
    owners[world.empire[watched]] = true
  end
  local folder = support.export(world, "save")

  local function explain(cell, ...)
    local result = support.cli { "explain", folder .. "/world.wgs", ("%d,%d"):format(world:xy(cell)), ... }
    assert(result.status == 0, result.stderr)
    return result.stdout
  end

  local function first(condition) return assert(world:cells(condition)[1]) end

  -- The text of the first file and line that a line of the answer names.
  local function cited(text, start)
    local path, number = text:match(start .. "[^\n]*%((rules/[^:]+):(%d+)%)")
    return require("wgsim.runtime.errors").source_line { source = "@" .. assert(path, text), line = tonumber(number) }
  end

  it("gives the inputs that chose the biome, and why another lost", function()
    local cell = first { biome = "grassland" }
    local text = explain(cell, "biome")
    assert.matches('define.biome "grassland"', cited(text, "\nBiome +grassland"), 1, true)
    assert.matches("moisture %d+ or less %(here " .. world.moisture[cell] .. "%)", text)
    text = explain(cell, "Glacier")
    assert.matches("needs warmest_month 0 or less %(here " .. world.warmest_month[cell] .. "%)", text)
  end)

  it("gives terms that add up to the culture's cost, and a later second", function()
    local populated = world:cells(world.culture:gt(0))
    for index = 1, #populated, #populated // 4 do
      local text, sum = explain(populated[index], "culture"), 0
      assert.matches(world.cultures[world.culture[populated[index]]].name, text:match("\nCulture[^\n]*"), 1, true)
      for term in text:gmatch("\n +([%d.]+)  [%a_]+, ") do sum = sum + tonumber(term) end
      local cost = tonumber(text:match("at a cost of ([%d.]+)") or text:find("began here") and 0)
      assert.near(cost, sum, 0.5)
      assert.is_true(tonumber(text:match("would have come at ([%d.]+)")) > 0)
    end
    assert.matches("it began here", explain(world.cultures[1].cell, "culture"))
  end)

  it("names the deposit that placed a resource", function()
    local cell = first { deposit = { except = "none" } }
    assert.matches('"' .. world.deposit[cell].name .. '"', cited(explain(cell), "placed by the deposit"), 1, true)
  end)

  it("says why a hex has no iron", function()
    local hills = { plot = "hills", feature = "none", terrain = "plains", resource = "none", site = "none" }
    local barred = explain(world:cells(hills):where(world.strategic_impact:gt(0))[1], "iron")
    assert.matches('define.impact "strategic"', cited(barred, "\nNo iron +it is barred"), 1, true)
    assert.matches("nearest: %a+ at %d+,%d+", barred)
    assert.matches("iron may lie on such land[^\n]*\n +iron_in_hills fits", barred)
    assert.matches("oil_under_snow (at times iron) needs", barred, 1, true)
    local at_sea = explain(first { terrain = "ocean", feature = "none" }, "iron")
    assert.matches("No iron +the land does not fit.*iron_in_hills needs plot hills %(here water%)", at_sea)
    assert.is_nil(explain(first { resource = "iron" }, "iron"):find("No iron"))
  end)

  it("lists every owner, and the disasters", function()
    local text = explain(watched, "history")
    for id in pairs(owners) do assert.matches(id > 0 and world.empires[id].name or "nobody", text, 1, true) end
    local struck = first { disaster = { except = "none" } }
    assert.matches("\nDisasters.*" .. world.disaster[struck].name .. " [%d-]*40\n", explain(struck, "history"))
  end)

  it("takes topics from mods", function()
    local mod = support.write(support.temp_dir() .. "/m.lua", [[
define.explanation "mine" { lines = function(world, cell) return { { "Mine", world.height[cell] } } end }]])
    assert.matches("\nMine +" .. world.height[100] .. "\n", explain(100, "--mod", mod))
    assert.is_true(#env.rules.explanation >= 5)
  end)

  it("explains a world with no cultures, starts or history", function()
    local bare = support.world { size = "6x4", set = { land = 0, players = 0 } }
    assert.matches("no cultures", support.cli { "explain", support.export(bare, "save"), "0,0" }.stdout)
  end)

  it("takes a hex as the viewer shows it", function()
    assert.are.equal(explain(world:cell(3, 4), "iron"), support.cli { "explain", folder, "3,", "4", "iron" }.stdout)
  end)

  it("refuses what it cannot answer", function()
    for _, case in ipairs {
      { 1, "from 0,0 to 65,41", folder, "66,0" }, { 2, "a hex is X,Y", folder, "3;4" }, { 2, "name a save", folder },
      { 1, 'Did you mean "iron"', folder, "1,1", "irn" }, { 1, "missing.wgs", "missing.wgs", "1,1" },
    } do
      local result = support.cli { "explain", table.unpack(case, 3) }
      assert.are.equal(case[1], result.status)
      assert.matches(case[2], result.stderr, 1, true)
    end
  end)
end)
