-- wgsim sweep SCRIPT: measures, searches or compares many seeds.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local limits = require("wgsim.runtime.limits")
local measuring = require("wgsim.sweep.measuring")
local new_setup = require("wgsim.sweep.setup")
local open_journal = require("wgsim.sweep.journal")
local report = require("wgsim.sweep.report")
local seed_lists = require("wgsim.sweep.seeds")
local session = require("wgsim.run.session")

local DESCRIPTION = "Makes a world for each seed, on all cores, and writes a row of measures for each to sweep.csv."
local DEFAULT_SEEDS, DEFAULT_SHEET, LARGEST_SHEET = "1-100", 20, 200

---@return any parser
local function new_parser()
  local parser = cli.parser("wgsim sweep", DESCRIPTION, "size turns heightmap set mod rules threads quiet")
  parser:usage("Usage: wgsim sweep SCRIPT --seeds 1-1000 [options]")
  parser:argument("script", "A Lua file, or the name of a shipped script such as standard."):args("?")
  parser:option("--seeds", "Whole numbers and ranges, such as 1-100,250. Default 1-100."):argname("LIST"):count("0-1")
  parser:option("--where", "Find the seeds for which this Lua expression of the columns is true."):argname("TEST")
    :count("0-1")
  parser:option("--sheet", "How many matches matches.png shows. Default 20."):argname("N"):count("0-1")
  parser:option("--compare", "Also sweep with this mod, and show what it changes. Repeatable."):argname("PATH")
    :count("*")
  parser:option("--merge", "Take rows from the CSV files of other sweeps."):argname("FILE"):args("+"):count("0-1")
  parser:option("--out", "Where files go. Default out/SCRIPT-sweep."):argname("DIR"):count("0-1")
  parser:flag("--fresh", "Measure every seed again, even if an earlier sweep into this folder did.")
  return parser
end

---@param text? string
---@return integer
local function sheet_size(text)
  if not text then return DEFAULT_SHEET end
  local size = text:find("^%d+$") and tonumber(text)
  if size and size <= LARGEST_SHEET then return size end
  return errors.usage(('--sheet must be a whole number from 0 to %d, not "%s"'):format(LARGEST_SHEET, text)) --[[@as 0]]
end

---@param request Request
---@return Sweep[] sweeps as asked, and then with the mods to compare
local function plan_sweeps(request)
  local sweeps = { { setup = new_setup(request), file = "sweep.csv" } }
  if #request.compare > 0 then
    local mods = table.move(request.compare, 1, #request.compare, #request.mod + 1, { table.unpack(request.mod) })
    sweeps[2] = { setup = new_setup(setmetatable({ mod = mods }, { __index = request })), file = "compared.csv" }
  end
  session.attach(sweeps[#sweeps].setup.ruleset)
  return sweeps
end

---@param request Request
---@return integer? status
local function sweep_all(request)
  local seeds
  if request.seeds or not request.merge then
    seeds, request.spellings = seed_lists.parse(request.seeds or DEFAULT_SEEDS)
  end
  local sweeps = plan_sweeps(request)
  local matches = request.where and require("wgsim.sweep.where")(request.where, sweeps[#sweeps].setup)
  request.out = request.out or cli.default_folder(sweeps[1].setup.ruleset.script.name, "sweep")
  for _, sweep in ipairs(sweeps) do sweep.journal = open_journal(request.out, sweep.setup.id, request.fresh) end
  local merged = request.merge and measuring.import(sweeps, request.merge)
  seeds = seeds or merged
  for _, sweep in ipairs(sweeps) do
    if not measuring.complete(sweep, seeds, request) then
      console.clear_progress()
      io.stderr:write("wgsim: interrupted. Run the same command again to go on",
        request.fresh and ", without --fresh" or "", ".\n")
      return limits.INTERRUPTED
    end
  end
  local findings = report.write(sweeps, seeds, request, matches)
  if not request.quiet then report.print(sweeps, seeds, findings) end
  return report.warn_of_failures(sweeps, seeds, findings) and 1 or 0
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = new_parser()
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if not request.script then errors.usage("name a script, as in: wgsim sweep standard --seeds 1-1000") end
  if request.where and not utf8.len(request.where) then errors.usage("--where must be UTF-8 text") end
  request.sheet = sheet_size(request.sheet)
  return sweep_all(request)
end
