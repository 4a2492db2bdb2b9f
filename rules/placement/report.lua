-- Fairness and shortfalls, in the summary and in world.json.

---@param starts table[]
---@param field string
---@return number the worst start's over the best's
local function ratio(starts, field)
  local least, most = math.huge, 0
  for _, start in ipairs(starts) do
    least, most = math.min(least, start[field] or 0), math.max(most, start[field] or 0)
  end
  return most > 0 and round(least / most * 1000) / 1000 or 1
end

---@param world World
---@return { worth: number, land_worth: number, room: number, starts: table[] }
local function fairness(world)
  local starts, rows = world.starts, {}
  local nearest = #starts > 0 and world:cells(world.surface.land):tally(world:spread({ from = starts }).owner) or {}
  for i, start in ipairs(starts) do
    local rival
    for _, other in ipairs(starts) do
      if other ~= start and not (start.team and start.team == other.team) then
        rival = math.min(rival or math.maxinteger, world:distance(start.cell, other.cell))
      end
    end
    rows[i] = {
      name = start.name, cell = start.cell, worth = start.worth, land_worth = start.land_worth,
      nearest_rival = rival, nearest_land = nearest[i] or 0,
    }
  end
  return {
    worth = ratio(starts, "worth"), land_worth = ratio(starts, "land_worth"), room = ratio(rows, "nearest_land"),
    starts = rows,
  }
end

define.json_key "fairness" { doc = "How even the starts are.", value = fairness }

define.json_key "resources" {
  doc = "Every resource that is defined, with its class.",
  value = function()
    local resources = {}
    for i, resource in ipairs(rules.resource) do resources[i] = { name = resource.name, class = resource.class } end
    return resources
  end,
}

local MOST_COLUMNS, SHORT_PER_LINE = 12, 5
local MEASURES = { "worth", "land_worth", "nearest_rival", "nearest_land" }

---@param title string
---@param values any[]
---@return table line
local function table_row(title, values)
  local cells = { ("%-13s"):format(title) }
  for i, value in ipairs(values) do cells[i + 1] = ("%6s"):format(value) end
  return { "", table.concat(cells, #values > 3 and "" or " ") }
end

---@param world World
---@param lines table[]
local function add_fairness(world, lines)
  local measured = fairness(world)
  local text = "%.2f by worth, %.2f by land worth, %.2f by room (worst start over best; balance is %s)"
  local balance = world.settings.balance and "on" or "off"
  lines[#lines + 1] = { "Fairness", text:format(measured.worth, measured.land_worth, measured.room, balance) }
  local each = #measured.starts <= MOST_COLUMNS
  local heads = each and {} or { "least", "median", "most" }
  for i = 1, each and #measured.starts or 0 do heads[i] = tostring(i) end
  lines[#lines + 1] = table_row("start", heads)
  if each and world.starts[1].team then
    local teams = {}
    for i, start in ipairs(world.starts) do teams[i] = start.team or "-" end
    lines[#lines + 1] = table_row("team", teams)
  end
  for _, measure in ipairs(MEASURES) do
    local values = {}
    for i, start in ipairs(measured.starts) do values[i] = start[measure] or each and "-" or 0 end
    if not each then
      table.sort(values)
      values = { values[1], values[(#values + 1) // 2], values[#values] }
    end
    lines[#lines + 1] = table_row(measure:gsub("_", " "), values)
  end
end

define.summary "placement" {
  lines = function(world)
    local placed = ("%d starts, %d city states, %d wonders, %d resources, %d ruins"):format(
      #world.starts, #world.city_states, #world.wonders, world:count(world.resource:ne("none")), #world.ruins)
      :gsub("%f[%d]1 ([%a ]+)s", "1 %1")
    local lines = { { "Placed", placed } }
    if #world.starts > 0 then add_fairness(world, lines) end
    local short = {}
    for i, entry in ipairs(world.shortfalls) do
      local unit = entry.unit and " " .. entry.unit or ""
      short[i] = ("%s %d of %d%s"):format(entry.what:gsub("_", " "), entry.placed, entry.wanted, unit)
    end
    for first = 1, #short, SHORT_PER_LINE do
      local text = table.concat(short, ", ", first, math.min(#short, first + SHORT_PER_LINE - 1))
      lines[#lines + 1] = { first == 1 and "Short" or "", text }
    end
    return lines
  end,
}

return { ratio = ratio, fairness = fairness }
