-- What the page does in a browser is tested in tests/viewer.
local support = require("spec.support")
local codec = require("wgsim.codec")
local pack = require("wgsim.viewer.pack")
local cjson = require("cjson")

local function page_of(world)
  return support.read(support.export(world, "html") .. "/index.html")
end

local function part(page, id)
  return cjson.decode(page:match('<script id="' .. id .. '" type="application/json">(.-)</script>'))
end

local function with_limit(name, value, use)
  local usual = pack[name]
  pack[name] = value
  local ok, result = pcall(use)
  pack[name] = usual
  return assert(ok, result) and result
end

describe("the html export", function()
  it("writes base64 as RFC 4648 does", function()
    local expected = { "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy", [0] = "" }
    for length, text in pairs(expected) do assert.equal(text, codec.base64(("foobar"):sub(1, length))) end
    assert.equal("+/8A", codec.base64("\xFB\xFF\0"))
  end)

  it("writes the same bytes on any thread count, and names no address", function()
    local pages = {}
    for index, threads in ipairs { "1", "3" } do
      local out = support.temp_dir()
      assert.equal(0, support.cli { "standard", "--seed", "5", "--size", "small", "--turns", "40", "--export", "html",
        "--threads", threads, "--out", out }.status)
      pages[index] = support.read(out .. "/index.html")
    end
    assert.is_true(pages[1] == pages[2])
    assert.is_nil(pages[1]:find("https?://"))
  end)

  it("is the same after a resume", function()
    local straight, first, second = support.temp_dir(), support.temp_dir(), support.temp_dir()
    for folder, turns in pairs { [straight] = "90", [first] = "50" } do
      assert.equal(0, support.cli { "standard", "--seed", "2", "--size", "tiny", "--turns", turns, "--out", folder,
        "--export", "html,save" }.status)
    end
    support.cli { "resume", first .. "/world.wgs", "--turns", "40", "--export", "html", "--out", second }
    assert.is_true(support.read(straight .. "/index.html") == support.read(second .. "/index.html"))
  end)

  it("leaves the world as it found it", function()
    local plain, exported = support.world { size = "duel", turns = 30 }, support.world { size = "duel", turns = 30 }
    page_of(exported)
    local texts = {}
    for index, world in ipairs { plain, exported } do
      support.advance(world, 10)
      texts[index] = support.read(support.export(world, "json") .. "/world.json")
    end
    assert.is_true(texts[1] == texts[2])
    assert.same(plain._history, exported._history)
  end)

  it("thins a past that would pass its size, and says so", function()
    local world = support.world { size = "duel", turns = 80, script = [[
      define.layer "static" { type = "integer", min = 0, max = 255, changes = true }
      define.system "static" { run = function(world) world.static = roll("static", 256) end }
    ]] }
    local whole, thin = page_of(world), with_limit("MOST_BYTES", 40000, function() return page_of(world) end)
    assert.is_nil(part(whole, "facts").thinned)
    assert.is_number(part(thin, "facts").thinned)
    assert.is_true(#thin:match('id="blocks"(.-)</script>') < 40000 * 4 / 3)
  end)

  it("samples a map with too many hexes", function()
    for size, expected in pairs { ["41x25"] = { 20, 12, 2 }, ["1x900"] = { 1, 300, 3 }, ["900x1"] = { 300, 1, 3 } } do
      local world = support.world { size = size, turns = 3 }
      local facts = part(with_limit("MOST_HEXES", 300, function() return page_of(world) end), "facts")
      assert.same(expected, { facts.columns, facts.rows, facts.step })
    end
  end)

  it("keeps the weightiest events when there are too many, and ties from all through the history", function()
    local data = part(page_of(support.world { size = "duel", script = [[
      patch.tuning "viewer" { events = 3 }
      remove.hook "chronicle"
      define.hook "news" { on = "generated", run = function(world)
        for index, weight in ipairs { 5, 1, 9, 5, 5 } do
          world.events:add { turn = 0, kind = "news", text = "item " .. index, weight = weight }
        end
      end }
    ]] }), "data")
    assert.same({ { 0, -1, "item 1", 5 }, { 0, -1, "item 3", 9 }, { 0, -1, "item 5", 5 } }, data.events)
    assert.equal(2, data.eventsLeftOut)
  end)

  it("gives a mod's recorded list its links, and marks it as it was from the oldest change that it keeps", function()
    local data = part(page_of(support.world { size = "duel", turns = 10, script = [[
      patch.tuning "viewer" { changes = 3 }
      define.list "guilds" { recorded = true, fields = { _seat = { list = "towns" }, grade = "integer" } }
      define.mark "guilds" { list = "guilds", style = function(guild) return { label = guild.grade } end }
      define.system "guilds" { run = function(world)
        local guild = world.guilds[1] or world.guilds:add { cell = 5, _seat = 1 }
        guild.grade = world.turn
      end }
    ]] }), "data")
    local fields, labels = {}, {}
    for _, list in ipairs(data.lists) do
      for _, field in ipairs(list.name == "guilds" and list.fields or {}) do fields[field.name] = field end
    end
    assert.same({ "towns", 7 }, { fields.seat.link, fields.grade.since })
    for _, mark in ipairs(data.marks) do
      for _, site in ipairs(mark.list == "guilds" and mark.sites or {}) do labels[site[6]] = site[4] end
      if mark.list == "guilds" then assert.equal(7, mark.unsure) end
    end
    assert.same({ [1] = false, [7] = "7", [8] = "8", [9] = "9", [10] = "10" }, labels)
  end)

  it("links a marked name, but not in a sentence that a mod has rewritten", function()
    local data = part(page_of(support.world { size = "duel", script = [[
      remove.hook "chronicle"
      define.hook "news" { on = "generated", run = function(world)
        for _, text in ipairs { "Alba rose.", "Bree rose." } do
          world.events:add { turn = 0, text = text, _marked = "\1Alba\2empires.2\3 rose." }
        end
      end }
    ]] }), "data")
    assert.same({ { "", "Alba", "empires.2", " rose." }, "Bree rose." }, { data.events[1][3], data.events[2][3] })
  end)

  it("sends no past for a layer that only a save has read", function()
    local out = support.temp_dir()
    support.cli { "standard", "--size", "duel", "--turns", "3", "--export", "save,html", "--out", out }
    local page = support.read(out .. "/index.html")
    assert.is_false(part(page, "facts").series[part(page, "data").height + 1].changes)
  end)
end)

describe("the page writer", function()
  it("is out of a mod's reach", function()
    assert.matches("cannot require", support.failure { script = 'require("wgsim.viewer.page")' })
  end)
end)
