-- The hex crawl, read back by Poppler and compared with world.json.
local cjson = require("cjson")
local support = require("spec.support")

local SCRIPT = support.ROOT .. "/scripts/standard.lua"

local function run(...)
  local folder = support.temp_dir()
  local words = { ... }
  for _, word in ipairs { "--threads", "1", "--out", folder } do words[#words + 1] = word end
  local result = support.cli(words)
  assert.equal(0, result.status, result.stderr)
  return folder
end

local function mod(text) return support.write(support.temp_dir() .. "/mod.lua", text) end

local function pages_of(path)
  local result, pages = support.shell { "pdftotext", "-raw", path, "-" }, {}
  assert.same({ 0, "" }, { result.status, result.stderr })
  for page in result.stdout:gmatch("(.-)\f") do pages[#pages + 1] = page end
  return pages
end

local function has(text, part) assert.truthy(text:find(part, 1, true), part .. " is not in " .. text) end

local function by_id(list)
  local found = {}
  for _, entry in ipairs(list) do found[entry.id] = entry end
  return found
end

-- Returns how many towns, ruins and rumours it checked.
local function check_facts(folder, truth)
  local world, entries = cjson.decode(support.read((truth or folder) .. "/world.json")), {}
  for section in (support.read(folder .. "/hexcrawl.md"):gsub("\n## ", "\0")):gmatch("%z([^%z]*)") do
    entries[section:match("^%d+")] = section
  end
  local function number(cell) return ("%02d%02d"):format(cell % world.width, cell // world.width) end
  local empires, events, told, towns, rumours = by_id(world.empires), by_id(world.events), {}, 0, 0
  for _, event in ipairs(world.events) do told[("Year %d: %s"):format(event.turn, event.text)] = true end
  for _, town in ipairs(world.towns) do
    if town.cell and not town.beyond then
      local entry = entries[number(town.cell)]
      has(entry, town.abandoned and ("A town until %d."):format(town.abandoned) or town.name)
      if town.abandoned then has(entry, town.cause == "land" and "no longer feed" or "cause was " .. town.cause) end
      local empire = empires[world.layers.empire[town.cell + 1]]
      has(entry, "**Realm:** " .. (empire and empire.title or "None."))
      for _, ruler in ipairs(world.rulers) do
        if empire and ruler.empire == empire.id and not ruler.ended then
          has(entry, ("ruled since %d by %s"):format(ruler.began, ruler.name))
        end
      end
      if not (town.abandoned or truth) then
        has(entry:gsub(",(%d)", "%1"), ("of %.0f people"):format(town.population))
      end
      towns = towns + 1
    end
  end
  for _, ruin in ipairs(world.ruins) do
    has(entries[number(ruin.cell)], ruin.event and events[ruin.event].text or "older than the chronicle")
  end
  for _, entry in pairs(entries) do
    assert.truthy(entry:find("%*%*Land:.*%*%*Travel:%*%* [%d.\\]+ days? to cross"), entry)
    local rumour, there = entry:match("Rumour:%*%* (.-) %(See (%d+),")
    if rumour then
      assert.is_true(told[rumour], rumour)
      has(entries[there], rumour:match(": (.*)"))
      rumours = rumours + 1
    end
  end
  return towns, #world.ruins, rumours
end

describe("the hex crawl", function()
  local WORDS = { SCRIPT, "--seed", "4", "--size", "32x24", "--turns", "80", "--export", "hexcrawl,json,save" }
  local made = support.once(function() return run(table.unpack(WORDS)) end)

  it("numbers every hex on the page that the index gives it, and names the pages beside", function()
    local pages = pages_of(made() .. "/hexcrawl_players.pdf")
    assert.equal(1 + 2 * 2, #pages)
    for y = 0, 23 do
      for x = 0, 31 do has(pages[2 + y // 20 * 2 + x // 16], ("%02d%02d"):format(x, y)) end
    end
    for _, side in ipairs { "East: page 3", "West: page 3", "South: page 4" } do
      has(pages[2]:gsub("\n", " "), side)
    end
    assert.falsy(pages[2]:find("North: "))
  end)

  it("has the same key in the PDF and the Markdown, each entry with its map's page", function()
    local key, count = table.concat(pages_of(made() .. "/hexcrawl.pdf"), "\n", 6), 0
    for x, y, title in support.read(made() .. "/hexcrawl.md"):gmatch("\n## (%d%d)(%d%d) ([^\n]*)") do
      has(key, ("\n%s%s %s page %d\n"):format(x, y, title, 2 + tonumber(y) // 20 * 2 + tonumber(x) // 16))
      count = count + 1
    end
    assert.is_true(count > 5)
  end)

  it("tells only what world.json holds", function()
    assert.is_true(math.min(check_facts(made())) > 0)
  end)

  it("refuses too many pages at once, with a size that fits", function()
    local result = support.cli { SCRIPT, "--size", "640x400", "--export", "hexcrawl", "--out", support.temp_dir() }
    assert.equal(1, result.status)
    has(result.stderr, "at most 200 pages of map, and 640x400 hexes need 800: use --size 320x200")
  end)

  it("takes a mod's entries as text, and keeps the hidden ones from the players", function()
    local folder = run(SCRIPT, "--seed", "4", "--size", "16x12", "--turns", "0", "--export", "hexcrawl",
      "--set", "paper=letter", "--mod", mod [[
        local function at(cell) return function(world) return world.here:is(cell) end end
        define.hexcrawl_entry "inn" { label = "Inn", on = at(35), describe = function()
          return { "<b>*x*</b> (\\ \255\n# y", ("long"):rep(200), title = "Жар Ωμέγα", symbol = "star" }
        end }
        define.hexcrawl_entry "lair" { label = "Lair", on = at(100), hidden = true, describe = function()
          return { "A dragon.", title = "Wyrmhole", symbol = "triangle" }
        end }]])
    local markdown, pages = support.read(folder .. "/hexcrawl.md"), pages_of(folder .. "/hexcrawl.pdf")
    has(markdown, "## 0302 Жар Ωμέγα\n")
    has(markdown, "  - &lt;b&gt;\\*x\\*&lt;/b&gt; (\\\\ ")
    local key = table.concat(pages, "", 3)
    has(key, "0302 Жар Ωμέγα")
    has(key, "<b>*x*</b> (\\")
    has(key:gsub("\n", ""), ("long"):rep(200))
    has(pages[2], "Wyrmhole")
    local players = table.concat(pages_of(folder .. "/hexcrawl_players.pdf"))
    has(players, "Жар Ωμέγα")
    for _, secret in ipairs { "Wyrmhole", "Lair", "dragon", "Ruin", " ruin", "the key" } do
      assert.is_nil((players:find(secret)))
    end
    has(support.shell { "pdfinfo", folder .. "/hexcrawl.pdf" }.stdout, "612 x 792")
  end)

  it("gives the same bytes again #slow", function()
    local again = run(table.unpack(WORDS))
    for _, name in ipairs { "/hexcrawl.pdf", "/hexcrawl_players.pdf", "/hexcrawl.md" } do
      assert.is_true(support.read(made() .. name) == support.read(again .. name), name)
    end
  end)

  it("is true of a past year #slow", function()
    local past = run("resume", made() .. "/world.wgs", "--year", "45", "--export", "hexcrawl")
    local stopped = run(SCRIPT, "--seed", "4", "--size", "32x24", "--turns", "45", "--export", "json")
    assert.is_true(check_facts(past, stopped) > 0)
  end)

  it("is true of a zoom #slow", function()
    local folder = run("zoom", made() .. "/world.wgs", "1,1,30,22", "--size", "60x44", "--export", "hexcrawl,json")
    assert.is_true(math.min(check_facts(folder)) > 0)
  end)

  for family in ("places placement ecology disasters villages towns routes empires provinces rulers faiths wars "
    .. "chronicle zoom"):gmatch("%S+") do
    it("does without " .. family .. " #slow", function()
      local folder = run(SCRIPT, "--seed", "4", "--size", "16x12", "--turns", "30", "--export", "hexcrawl",
        "--mod", mod(("remove.family %q"):format(family)))
      has(pages_of(folder .. "/hexcrawl.pdf")[2], "1511")
    end)
  end
end)
