-- Asks the `hexcrawl_entry` rules about each hex.
local as_text = require("exports.names").as_text
local ground = require "hexcrawl.lazy.ground"
local sheets = require "hexcrawl.lazy.sheets"

---@class Finding what one rule says of one hex
---@field label string
---@field hidden boolean
---@field lines string[]
---@field keys boolean
---@field title? string
---@field note? string
---@field symbol? table
---@field legend? string

---@class KeyedHex
---@field cell integer
---@field number string
---@field title string
---@field page integer of its map
---@field findings Finding[]

---@param world World
---@param rule Rule
---@return table<integer, table[]>? subjects for each cell that it is about, the list's entries there
local function subjects_of(world, rule)
  if not (rule.list or rule.on) then return nil end
  local subjects, fits = {}, rule.on and world:matches(rule.on)
  if not rule.list then
    for cell in world:cells(fits):each() do subjects[cell] = {} end
  elseif defined("list", rule.list) then
    for _, entry in world[rule.list]:each() do
      local cell = type(entry.cell) == "number" and not entry.beyond and math.tointeger(entry.cell)
      if cell and cell >= 0 and cell < world.cell_count and (not fits or fits[cell]) then
        subjects[cell] = subjects[cell] or {}
        table.insert(subjects[cell], entry)
      end
    end
  end
  return subjects
end

---@param rule Rule
---@param value any
---@return string?
local function text_of(rule, value)
  if not value then return nil end
  if type(value) ~= "string" and type(value) ~= "number" then
    fail(('hexcrawl_entry "%s": describe must give text, not a %s'):format(rule.name, type(value)))
  end
  return (as_text(value):gsub("[%c ]+", " "))
end

---@param rule Rule
---@param given any what its `describe` returned
---@return Finding?
local function finding_of(rule, given)
  if not given then return nil end
  if type(given) ~= "table" then given = { given } end
  local lines, symbol = {}, given.symbol
  for _, line in ipairs(given) do lines[#lines + 1] = text_of(rule, line) end
  if symbol and type(symbol) ~= "table" then
    symbol = defined("symbol", tostring(symbol)) and rules.symbol[symbol]
      or fail(('hexcrawl_entry "%s": there is no symbol "%s"'):format(rule.name, tostring(symbol)))
  end
  return {
    label = text_of(rule, rule.label), hidden = rule.hidden, lines = lines, symbol = symbol,
    keys = rule.keys and given.keys ~= false and #lines > 0, title = text_of(rule, given.title),
    note = text_of(rule, given.note), legend = text_of(rule, given.legend or rule.label),
  }
end

---@param crawl Crawl
---@return table<integer, Finding[]> findings by cell, in the rules' order
---@return KeyedHex[] key in the order of the numbers
return function(crawl)
  local world, by_cell, is_keyed, general = crawl.world, {}, {}, {}
  for place, rule in ipairs(rules.hexcrawl_entry) do
    local subjects = subjects_of(world, rule)
    general[place] = not subjects
    for cell, entries in pairs(subjects or {}) do
      local finding = finding_of(rule, rule.describe(world, cell, entries, crawl))
      if finding then
        by_cell[cell] = by_cell[cell] or {}
        by_cell[cell][place], is_keyed[cell] = finding, is_keyed[cell] or finding.keys
      end
    end
  end
  local findings, key = {}, {}
  for cell, by_place in pairs(by_cell) do
    local found, title = {}, nil
    for place, rule in ipairs(rules.hexcrawl_entry) do
      local finding = by_place[place]
      if general[place] and is_keyed[cell] then finding = finding_of(rule, rule.describe(world, cell, {}, crawl)) end
      found[#found + 1], title = finding, title or finding and finding.title
    end
    findings[cell] = found
    key[#key + 1] = is_keyed[cell] and {
      cell = cell, number = sheets.number(world, cell), title = title or ground.at(world, cell).title, findings = found,
      page = sheets.page_at(world, world:xy(cell)),
    } or nil
  end
  table.sort(key, function(a, b) return a.number < b.number end)
  return findings, key
end
