-- Writes the hex crawl's three files.
local gather_key = require "hexcrawl.lazy.key"
local ground = require "hexcrawl.lazy.ground"
local index_page = require "hexcrawl.lazy.index_page"
local key_pages = require "hexcrawl.lazy.key_pages"
local legend = require "hexcrawl.lazy.legend"
local lists = require "exports.lists"
local map_page = require "hexcrawl.lazy.map_page"
local naming = require "map.naming"
local plain = require("exports.markdown").plain
local sheets = require "hexcrawl.lazy.sheets"
local words = require "hexcrawl.lazy.words"

local PAPERS = { a4 = { 595.276, 841.89 }, letter = { 612, 792 } } -- in points
local MOST_TOWNS = 16

---@class Crawl
---@field world World
---@field title string
---@field notes string[] how to read it
---@field grounds table<integer, Ground> by cell
---@field owners table<integer, integer> by cell
---@field days Expr
---@field ways Ways
---@field endings? table<integer, table> by town, the event that emptied it
---@field rumours? table[]
---The rest differ between the game master's edition and the players'.
---@field subtitle string
---@field key KeyedHex[]
---@field keyed table<integer, true>
---@field shown table<integer, Finding[]> by cell, those with a symbol
---@field titled table<integer, string>
---@field noted table<integer, string>
---@field captions Finding[] one for each line of the legend

---@param crawl Crawl
---@return string text the middle value for each sort of ground, since most hexes have no entry to say it
local function usual_days(crawl)
  local by_title, parts = {}, {}
  for cell = 0, crawl.world.cell_count - 1 do
    local title = crawl.grounds[cell].title
    by_title[title] = by_title[title] or {}
    table.insert(by_title[title], crawl.days[cell])
  end
  for title, days in pairs(by_title) do
    table.sort(days)
    parts[#parts + 1] = ("%s %s"):format(title:lower(), ground.rounded(days[(#days + 1) // 2]))
  end
  return ("The usual days to cross a hex, on foot or by boat: %s."):format(table.concat(parts, "; "))
end

---@param world World
---@return string? text
local function chief_towns(world)
  local towns, names = {}, {}
  for _, town in ipairs(lists.entries(world, "towns")) do
    if not (town.abandoned or town.beyond) then towns[#towns + 1] = town end
  end
  table.sort(towns, function(a, b) return a.population > b.population end)
  for place = 1, math.min(#towns, MOST_TOWNS) do names[place] = words.located(world, towns[place]) end
  return names[1] and ("Towns, from the largest: %s%s.")
    :format(table.concat(names, ", "), #towns > #names and (" and %d more"):format(#towns - #names) or "")
end

---@param world World
---@return Crawl
local function survey(world)
  local crawl = { world = world, title = naming.title(world), grounds = {}, owners = {}, ways = ground.ways(world) }
  crawl.days = world:snapshot(world.travel_days)
  for cell = 0, world.cell_count - 1 do
    crawl.grounds[cell] = ground.at(world, cell)
    crawl.owners[cell] = defined("layer", "empire") and world.empire[cell] or 0
  end
  local x, y, size = math.min(12, world.columns - 1), math.min(7, world.rows - 1), legend.hex_size(world)
  crawl.notes = {
    ("A hex's number is its column and then its row, counted from 0 in the north-west: %s is column %d, row %d. %s.")
      :format(sheets.number(world, y * world.columns + x), x, y, size),
    usual_days(crawl), chief_towns(world),
  }
  return crawl
end

---@param crawl Crawl
---@param findings table<integer, Finding[]>
---@param key KeyedHex[]? nil for the players, who also see nothing that is hidden
local function choose_edition(crawl, findings, key)
  crawl.subtitle = ("%s, in the year %d"):format(key and "A hex crawl" or "The players' map", crawl.world.turn)
  crawl.key, crawl.keyed, crawl.shown, crawl.titled, crawl.noted, crawl.captions = key or {}, {}, {}, {}, {}, {}
  for _, hex in ipairs(crawl.key) do crawl.keyed[hex.cell] = true end
  local captions = {}
  for cell, found in pairs(findings) do
    local symbols = {}
    for _, finding in ipairs(found) do
      if key or not finding.hidden then
        crawl.titled[cell], crawl.noted[cell] = crawl.titled[cell] or finding.title, crawl.noted[cell] or finding.note
        if finding.symbol and not symbols[finding.symbol] then
          symbols[finding.symbol], captions[finding.legend] = true, captions[finding.legend] or finding
          crawl.shown[cell] = crawl.shown[cell] or {}
          table.insert(crawl.shown[cell], finding)
        end
      end
    end
  end
  for _, finding in pairs(captions) do table.insert(crawl.captions, finding) end
end

---@param crawl Crawl
---@param out any
---@param name string
local function write_pdf(crawl, out, name)
  local paper, all = PAPERS[crawl.world.settings.paper], sheets.all(crawl.world)
  out:_document(name, { width = paper[1], height = paper[2], title = crawl.title }, function(canvas)
    index_page(canvas, crawl)
    for _, sheet in ipairs(all) do map_page(canvas, crawl, sheet) end
    key_pages(canvas, crawl, all[#all].page + 1)
  end)
end

---@param crawl Crawl
---@param out any
local function write_markdown(crawl, out)
  local file = out:file("hexcrawl.md")
  file:write("# ", plain(crawl.title), "\n\n*", plain(crawl.subtitle), ".*\n")
  for _, note in ipairs(crawl.notes) do file:write("\n", plain(note), "\n") end
  for _, hex in ipairs(crawl.key) do
    file:write("\n## ", hex.number, " ", plain(hex.title), "\n\n")
    for _, finding in ipairs(hex.findings) do
      local gap = #finding.lines > 1 and "\n  - " or " "
      if finding.lines[1] then file:write("- **", plain(finding.label), ":**") end
      for _, line in ipairs(finding.lines) do file:write(gap, plain(line)) end
      if finding.lines[1] then file:write("\n") end
    end
  end
  file:write("\n<!-- wgsim ", out:origin(), " -->\n")
end

---@param world World
---@param out any
return function(world, out)
  local crawl = survey(world)
  local findings, key = gather_key(crawl)
  choose_edition(crawl, findings, key)
  write_pdf(crawl, out, "hexcrawl.pdf")
  write_markdown(crawl, out)
  choose_edition(crawl, findings, nil)
  write_pdf(crawl, out, "hexcrawl_players.pdf")
end
