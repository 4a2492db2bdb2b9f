-- Asks the rules why a hex is as it is.
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

---@param world World
---@param cell integer
---@param explanation Rule
---@param name? string what was asked about
---@param lines string[][] added to
local function ask(world, cell, explanation, name, lines)
  local field = name and name ~= explanation.name and "about" or "lines"
  local result = explanation[field] and running.rule(explanation, field, world, cell, name) or {}
  for _, line in ipairs(type(result) == "table" and result or { result }) do
    if type(line) ~= "table" then
      errors.raise_at(errors.place_of(explanation[field]), 'it must return a list, as in { { "Label", "text" } }')
    end
    local entry = record.entries[line[3]]
    local source = entry and ("  (%s)"):format(describe.origin(entry)) or ""
    lines[#lines + 1] = { stable.text(line[1] or ""), stable.text(line[2] or "") .. source }
  end
end

---@param ruleset Ruleset
---@param name string
local function refuse(ruleset, name)
  local names = {}
  for _, domain in pairs(ruleset.domains) do
    for _, known in ipairs(domain.names) do names[known] = true end
  end
  local hint = not names[name] and suggest(name, names) or ""
  local topics = table.concat(ruleset.domains.explanation.names, ", ")
  errors.fail(('nothing explains "%s" here.%s'):format(name, hint ~= "" and hint or " The topics are: " .. topics
    .. "; or name a biome or a resource."))
end

---@param world World
---@param ruleset Ruleset
---@param hex string X,Y
---@param name? string explain only this
---@return string[][] lines each a label and a text
return function(world, ruleset, hex, name)
  local x, y = hex:match("(%d+)%D+(%d+)")
  x, y = tonumber(x), tonumber(y)
  if x >= world.columns or y >= world.rows then
    errors.fail(("%s is off the map, which runs from 0,0 to %d,%d"):format(hex, world:xy(world.cell_count - 1)))
  end
  local cell = y * world.columns + x
  local lines = { { "Hex", ("%d,%d (cell %d) of seed %s, on turn %d"):format(x, y, cell, world.seed, world.turn) } }
  for _, explanation in ipairs(ruleset.lists.explanation) do ask(world, cell, explanation, name, lines) end
  if name and #lines == 1 and not ruleset.domains.explanation.ids[name] then refuse(ruleset, name) end
  return lines
end
