-- Sentences and names begin with a capital in any alphabet.
local support = require("spec.support")
local capitals = require("wgsim.util.capitals")

describe("the first letter", function()
  it("changes case in any alphabet, behind any punctuation", function()
    for small, capital in pairs {
      ["ash fell"] = "Ash fell", ["étoiles"] = "Étoiles", ["łódź"] = "Łódź", ["ωμέγα"] = "Ωμέγα", ["звезда"] = "Звезда",
      ["հայ"] = "Հայ", ["𐐨"] = "𐐀", ["«été»"] = "«Été»", ["¿qué?"] = "¿Qué?", ['"it"'] = '"It"', ["é\xFF"] = "É\xFF",
    } do
      assert.equal(capital, capitals.capitalize(small))
      assert.equal(small, capitals.uncapitalize(capital))
    end
  end)

  it("stays after a digit, in a script without capitals, and in what is not UTF-8", function()
    for _, text in ipairs { "", "...", "12 towns", "山 a", "თბილისი", "\xE9toiles", "\x80a" } do
      assert.equal(text, capitals.capitalize(text))
    end
  end)
end)

describe("a capital begins", function()
  it("a tale's sentence in any locale, but not after its date", function()
    local folder = support.temp_dir()
    local mod = support.write(folder .. "/omen.lua", [[
      define.event "omen" {}
      define.tale "omen" { weight = 1e4, wording = "étoiles fell. {sign} followed." }
      define.hook "omen" { on = "turn", turn = 3, run = function(world) world:emit("omen", { sign = "ωμέγα" }) end }]])
    local run = support.cli {
      "standard", "--seed", "7", "--size", "duel", "--turns", "5", "--mod", mod, "--export", "json,chronicle",
      "--out", folder, env = { LC_ALL = "POSIX" },
    }
    assert.equal(0, run.status, run.stderr)
    assert.matches('"Étoiles fell. Ωμέγα followed."', support.read(folder .. "/world.json"), 1, true)
    assert.matches("[%d,] étoiles fell", support.read(folder .. "/chronicle.md"))
  end)

  it("a coined name, whose length is counted in letters and which is not coined again", function()
    local world = support.world { size = "duel", set = { players = 0 }, script = [[
      for _, name in ipairs(defined "sound_family") do remove.sound_family(name) end
      define.sound_family "cyrillic" { starts = "б д", vowels = "а о", middles = "л", places = "в н", peoples = "и" }
      patch.tuning "names" { kept_share = 1, most_remembered = 1 }
    ]] }
    local seen = {}
    for cell = 0, 7 do
      local name = world:name_settlement(cell)
      assert.is_true(name:find("^Б") == 1 or name:find("^Д") == 1, name)
      assert.is_true(utf8.len(name) >= 4, name)
      assert.is_nil(seen[name])
      seen[name] = true
    end
  end)
end)
