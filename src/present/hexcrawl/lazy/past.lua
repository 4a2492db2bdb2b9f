-- The entries for what happened: ruins, history and rumours. Each sentence is the chronicle's own.
local lists = require "exports.lists"
local sheets = require "hexcrawl.lazy.sheets"
local signs = require "hexcrawl.lazy.signs"
local sites = require "hexcrawl.lazy.sites"
local words = require "hexcrawl.lazy.words"

local past = {}

local MOST_EVENTS, MOST_RUMOURED = 8, 300
local CAUSES = { land = "The land would no longer feed it.", script = "Nobody knows why its people left." }

---@param event table
---@return string
local function told(event)
  return ("Year %d: %s"):format(event.turn, event.text)
end

---@param events table[]
---@param most integer
---@return table[] events the weightiest, in their own order
local function weightiest(events, most)
  local sorted = table.move(events, 1, #events, 1, {})
  table.sort(sorted, function(a, b) return (a.weight or 0) > (b.weight or 0) end)
  sorted = table.move(sorted, 1, math.min(most, #sorted), 1, {})
  table.sort(sorted, function(a, b) return a.id < b.id end)
  return sorted
end

---@param world World
---@param town table
---@param crawl Crawl
---@return string
local function why_abandoned(world, town, crawl)
  if not crawl.endings then
    crawl.endings = {}
    for _, event in ipairs(lists.entries(world, "events")) do
      if event.kind == "town_abandoned" and event.town then crawl.endings[event.town] = event end
    end
  end
  local event = crawl.endings[town.id]
  event = event and event.turn == town.abandoned and event or {} -- the end of a small town is not recorded
  local cause = town.cause or event.cause or "script"
  local reason = CAUSES[cause] or ("The cause was %s."):format((cause:gsub("_", " ")))
  return event.text and reason .. " " .. event.text or reason
end

---@param world World
---@param _ integer
---@param towns table[]
---@param crawl Crawl
---@return table?
function past.ruined_town(world, _, towns, crawl)
  local town = towns[#towns]
  return town.abandoned and {
    ("A town until %d. %s"):format(town.abandoned, why_abandoned(world, town, crawl)),
    title = "Ruins of " .. words.title(town), symbol = signs.ruin, legend = "Ruin",
  }
end

---@param world World
---@param _ integer
---@param ruins table[]
---@return table
function past.ruin(world, _, ruins)
  local ruin = ruins[1]
  local event, text = lists.by_id(world, "events")[ruin.event], "Ancient: it is older than the chronicle."
  if event and event.text then
    local place = event.cell and not event.beyond and " at " .. sheets.number(world, event.cell) or ""
    text = ("Left by what happened in %d%s: %s"):format(event.turn, place, event.text)
  elseif ruin.event then
    text = "The chronicle has forgotten what left it."
  end
  local title = ruin.kind and "Ruined " .. ruin.kind or "Ancient ruin"
  return { text, title = title, symbol = signs.ruin, legend = "Ruin" }
end

---@param _ World
---@param _cell integer
---@param events table[]
---@return string[]
function past.history(_, _cell, events)
  local lines = {}
  for _, event in ipairs(weightiest(events, MOST_EVENTS)) do lines[#lines + 1] = event.text and told(event) end
  local more = #events - MOST_EVENTS
  if more > 0 then lines[#lines + 1] = ("And %s."):format(words.count(more, "lesser event")) end
  return lines
end

---@param world World
---@return table[] rumours each an event, the cell that it leads to, and how often it has been told
local function gather_rumours(world)
  local by_cell, events, ruins, rumours = {}, {}, {}, {}
  for _, event in ipairs(lists.entries(world, "events")) do
    if event.cell and event.text and not event.beyond then
      by_cell[event.cell] = by_cell[event.cell] or {}
      table.insert(by_cell[event.cell], event)
    end
  end
  for _, there in pairs(by_cell) do -- only what the key tells there, so that a rumour leads to it
    for _, event in ipairs(weightiest(there, MOST_EVENTS)) do events[#events + 1] = event.turn > 0 and event or nil end
  end
  for _, ruin in ipairs(lists.by_id(world, "ruins")) do ruins[ruin.event or 0] = ruin.cell end
  for place, event in ipairs(weightiest(events, MOST_RUMOURED)) do
    rumours[place] = { event = event, cell = ruins[event.id] or event.cell, weight = event.weight or 0, times = 0 }
  end
  return rumours
end

---People talk of what was great and near, and neighbours seldom of the same thing.
---@param world World
---@param cell integer
---@param _ nil
---@param crawl Crawl
---@return string?
function past.rumours(world, cell, _, crawl)
  if not sites.settlement(world, cell) then return nil end
  crawl.rumours = crawl.rumours or gather_rumours(world)
  local best, best_score = nil, 0
  for _, rumour in ipairs(crawl.rumours) do
    local distance = world:distance(cell, rumour.cell)
    local score = (rumour.weight + 10) / (distance + 2) / (1 + 2 * rumour.times)
    if score > best_score and distance > 0 and rumour.event.cell ~= cell then best, best_score = rumour, score end
  end
  if not best then return nil end
  best.times = best.times + 1
  return ("%s (See %s, %s away.)"):format(told(best.event), sheets.number(world, best.cell),
    words.count(world:distance(cell, best.cell), "hex", "hexes"))
end

return past
