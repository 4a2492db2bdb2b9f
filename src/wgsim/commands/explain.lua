-- wgsim explain: asks the rules of a saved world why a hex is as it is.
local cli = require("wgsim.cli")
local console = require("wgsim.console")
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.errors")
local lfs = require("lfs")
local mods = require("wgsim.rules.mod")
local record = require("wgsim.rules.record")
local running = require("wgsim.running")
local save = require("wgsim.save")
local session = require("wgsim.session")
local stable = require("wgsim.stable")
local suggest = require("wgsim.suggest")

local DESCRIPTION = "Says why a hex of a saved world is as it is, and which rules made it so."
local EXAMPLE = "as in: wgsim explain out/standard-1/world.wgs 40,25"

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

---@param request Request
---@return World, Ruleset
local function open(request)
  local options, path = { mods = {}, warn = console.warn }, request.file
  for index, mod in ipairs(request.mod) do options.mods[index] = mods.named(mod, "mods") end
  return save.open(lfs.attributes(path, "mode") == "directory" and path .. "/world.wgs" or path, options)
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim explain", DESCRIPTION, "mod"):usage("Usage: wgsim explain FILE X,Y [NAME] [options]")
  parser:argument("file", "A save, or the folder that holds world.wgs."):args("?")
  parser:argument("hex", "Its column and row, from 0,0 at the top left."):args("?")
  parser:argument("name", "Explain only this: a topic, or a rule that the hex has or lacks."):args("?")
  -- The viewer shows a hex as "40, 25", which a shell splits in two.
  for index = #arguments - 1, 1, -1 do
    if arguments[index]:find("^%d+,$") then
      arguments[index] = arguments[index] .. table.remove(arguments, index + 1)
    end
  end
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if not request.hex then errors.usage("name a save and a hex, " .. EXAMPLE) end
  local x, y = request.hex:match("^[%s(]*(%d+)%s*,%s*(%d+)[%s)]*$")
  if not x then errors.usage(('a hex is X,Y, not "%s", %s'):format(request.hex, EXAMPLE)) end

  local world, ruleset = open(request)
  session.attach(ruleset)
  x, y = tonumber(x), tonumber(y)
  if x >= world.columns or y >= world.rows then
    errors.fail(("%s is off the map, which runs from 0,0 to %d,%d"):format(request.hex, world:xy(world.cell_count - 1)))
  end
  local cell, name = y * world.columns + x, request.name and request.name:lower():gsub("[%s-]+", "_")
  local lines = { { "Hex", ("%d,%d (cell %d) of seed %s, on turn %d"):format(x, y, cell, world.seed, world.turn) } }
  for _, explanation in ipairs(ruleset.lists.explanation) do ask(world, cell, explanation, name, lines) end
  if name and #lines == 1 and not ruleset.domains.explanation.ids[name] then refuse(ruleset, name) end
  console.table(lines)
end
