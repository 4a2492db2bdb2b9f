local support = require("spec.support")

local TWO_BIOMES = [[
define.biome "brine" { color = "#2a1f5e", habitability = 0, on = { surface = { "sea", "lake" } } }
define.biome "moss" { color = "#2bb5b0", green = 0.5, on = {} }
]]

describe("the table of biomes", function()
  it("can be rewritten in a copy of rules/, which then gives a world and all default files", function()
    local folder = support.temp_dir()
    assert.equal(0, support.shell { "cp", "-r", "rules", folder }.status)
    support.write(folder .. "/rules/terrain/biomes.lua", TWO_BIOMES)
    local run = support.cli {
      "standard", "--rules", folder .. "/rules", "--seed", "1", "--size", "tiny", "--turns", "60", "--threads", "1",
      "--set", "picture_size=300", "--export", "png,html,save,chronicle,json", "--out", folder .. "/out",
    }
    assert.same({ 0, "" }, { run.status, run.stderr })
    assert.matches('"biome":["brine","moss"]', support.read(folder .. "/out/world.json"), 1, true)
    for _, file in ipairs { "map.png", "index.html", "world.wgs", "chronicle.md" } do
      assert.is_true(#support.read(folder .. "/out/" .. file) > 100, file)
    end
  end)
end)
