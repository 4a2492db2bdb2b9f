-- The comment that says what made a picture or a page.
local cjson = require("cjson")
local support = require("spec.support")

local FILES = { "map.png", "map.svg", "index.html", "chronicle.md", "tiles.png" }
local EXPORTS = "--export=png,svg,html,chronicle,tiled,json,save"
local GREP = assert(support.read("docs/exports.md"):match("`(grep [^`]*) map.png`"))

local function run(...)
  local out = support.temp_dir()
  local result = support.cli { "--out", out, "--quiet", EXPORTS, ... }
  assert(result.status == 0, result.stderr)
  return out
end

local function standard(seed, turns, ...)
  return run("standard", "--seed=" .. seed, "--size", "duel", "--turns", turns, "--set", "picture_size=200", ...)
end

-- Returns the line that the documented command prints, which must be the same for every file.
local function origin_of(folder)
  local first
  for _, name in ipairs(FILES) do
    local line = support.shell({ "sh", "-c", GREP .. " " .. name, cwd = folder }).stdout
    first = first or line
    assert.are.equal(first, line, name)
  end
  return (assert(first:match("^([^\n]+)\n$")))
end

describe("the origin of a file", function()
  it("holds the seed, every setting, the script and the mods", function()
    local out = standard("7", "3", "--mod", "saffron", "--mod", "classic", "--set", "land=45")
    local origin = cjson.decode(origin_of(out))
    assert.matches("^" .. ("%x"):rep(16) .. "$", origin.rules)
    assert.are.same({
      release = support.cli({ "--version" }).stdout:match("wgsim (%S+)"), seed = "7", width = 40, height = 24, turn = 3,
      script = "standard", mods = { "saffron", "classic" }, rules = origin.rules,
      settings = cjson.decode(support.read(out .. "/world.json")).settings,
    }, origin)
    assert.are.equal(45, origin.settings.land)
    for _, setting in ipairs(support.load({}).lists.setting) do assert.is_not_nil(origin.settings[setting.name]) end
  end)

  it("tells rules apart by their text, and not by their folder", function()
    local function hash(text)
      local mod = support.write(support.temp_dir() .. "/mod.lua", text)
      return cjson.decode(origin_of(standard("1", "0", "--mod", mod))).rules
    end
    local first = hash("-- one")
    assert.are.equal(first, hash("-- one"))
    assert.are_not.equal(first, hash("-- two"))
  end)

  it("keeps any seed and setting as text", function()
    local seed = '--> --!> ---<script>&amp; ]]> {{data}} "\\\né😀\u{FFFF}'
    local out = standard(seed, "0", "--set", "picture_title=\xFF--></script>")
    local line = origin_of(out)
    assert.is_nil(line:find("[^ -~]") or line:find("[<>&]") or line:find("--", 1, true))
    local origin = cjson.decode(line)
    assert.are.same({ seed, "\u{FFFD}--></script>" }, { origin.seed, origin.settings.picture_title })
    for _, name in ipairs { "map.svg", "index.html", "chronicle.md" } do
      assert.is_truthy(support.read(out .. "/" .. name):find("<!-- wgsim " .. line .. " -->", 1, true), name)
    end
    local PARSE = "import sys, xml.etree.ElementTree as tree; [tree.parse(path) for path in sys.argv[1:]]"
    assert.are.equal("", support.shell({ "python3", "-c", PARSE, "map.svg", "map.tmx", cwd = out }).stderr)
  end)

  it("is a well-formed text chunk in a PNG", function()
    local out, kinds = standard("1", "0"), {}
    local bytes, position = support.read(out .. "/map.png"), 9
    while position <= #bytes do
      local chunk, crc
      chunk, crc, position = string.unpack((">xxxxc%dI4"):format(string.unpack(">I4", bytes, position) + 4), bytes,
        position)
      assert.are.equal(require("wgsim.codec").crc32(0, chunk), crc)
      if not (chunk:find("^IDAT") and kinds[#kinds] == "IDAT") then kinds[#kinds + 1] = chunk:sub(1, 4) end
      if kinds[#kinds] == "tEXt" then assert.are.equal("Comment\0" .. origin_of(out), chunk:sub(5)) end
    end
    assert.are.same({ "IHDR", "tEXt", "IDAT", "IEND" }, kinds)
  end)

  it("is the same after a resume", function()
    local mod = support.write(support.temp_dir() .. "/mine.lua", 'use "saffron"')
    local save, out = standard("7", "2", "--mod", mod) .. "/world.wgs", support.temp_dir()
    assert.are.equal(0, support.cli({ "resume", save, "--turns", "3", "--out", out, EXPORTS }).status)
    assert.are.equal(origin_of(standard("7", "5", "--mod", mod)), origin_of(out))
  end)
end)
