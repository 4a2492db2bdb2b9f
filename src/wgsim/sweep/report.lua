-- Turns the journals into a sweep's files and its summary.
local console = require("wgsim.runtime.console")
local output = require("wgsim.files.output")
local rows = require("wgsim.sweep.rows")
local seed_lists = require("wgsim.sweep.seeds")
local spreads = require("wgsim.sweep.spreads")
local written = require("wgsim.files.written")

local report = {}

local SEEDS_SHOWN = 20

---@class Tally
---@field spreads table<integer, Spread>
---@field failed integer[]
---@field first_error? string

---@class Findings
---@field tallies Tally[] one for each sweep
---@field comparison? Comparison
---@field matches? integer[]
---@field paths string[]

---@param staging Staging
---@param name string
---@param setup Setup
---@return table file
local function start_csv(staging, name, setup)
  local file = staging:file(name)
  file:write(setup.header, "\n")
  return file
end

---@param sweep Sweep
---@param tally Tally
---@param line string
---@return any[]|false values unless the seed failed
local function count_row(sweep, tally, line)
  local values = rows.decode(line) --[[@as any[] ]]
  local problem = values[sweep.setup.places.error]
  if problem then
    tally.failed[#tally.failed + 1], tally.first_error = values[1], tally.first_error or problem
  else
    spreads.add_row(tally.spreads, sweep.setup, values)
  end
  return not problem and values
end

---@param sweeps Sweep[] the last is the one that is searched
---@param seeds integer[]
---@param request Request
---@param matches? fun(values: any[]): boolean
---@return Findings
function report.write(sweeps, seeds, request, matches)
  local subject = written.hash(request.where or "", table.concat(seeds, ","))
  for _, sweep in ipairs(sweeps) do subject = written.hash(subject, sweep.setup.id) end
  local staging <close> = output.open(request.out, nil, subject)
  local findings, files, searched = { tallies = {}, matches = matches and {} }, {}, sweeps[#sweeps].setup
  for index, sweep in ipairs(sweeps) do
    files[index], findings.tallies[index] = start_csv(staging, sweep.file, sweep.setup), { spreads = {}, failed = {} }
  end
  local matches_file, add_pair = matches and start_csv(staging, "matches.csv", searched), nil
  if sweeps[2] then findings.comparison, add_pair = spreads.comparison(sweeps[1].setup, searched) end
  for _, seed in ipairs(seeds) do
    local values, line = {}, nil
    for index, sweep in ipairs(sweeps) do
      line = sweep.journal:row(seed)
      files[index]:write(line, "\n")
      values[index] = count_row(sweep, findings.tallies[index], line)
    end
    if add_pair and values[1] and values[2] then add_pair(values[1], values[2]) end
    if matches and matches_file and values[#sweeps] and matches(values[#sweeps]) then
      table.insert(findings.matches, seed)
      matches_file:write(line, "\n")
    end
  end
  if matches and request.sheet > 0 and #searched.ruleset.lists.thumbnail > 0 then
    local shown = table.move(findings.matches, 1, math.min(#findings.matches, request.sheet), 1, {})
    local title = ("%d of %d seeds where %s"):format(#findings.matches, #seeds, request.where:gsub("%s+", " "))
    if #shown < #findings.matches then title = ("The first %d of %s"):format(#shown, title:gsub(" of %d+", "", 1)) end
    require("wgsim.sweep.sheet")(staging, searched, shown, title, console.progress(request.quiet))
  end
  findings.paths = staging:commit()
  return findings
end

---@param lines string[][]
---@param label string
---@param texts string[]
local function add_lines(lines, label, texts)
  for index, text in ipairs(texts) do lines[#lines + 1] = { index == 1 and label or "", text } end
end

---@param sweeps Sweep[]
---@param seeds integer[]
---@param findings Findings
function report.print(sweeps, seeds, findings)
  local sweep, tally = sweeps[#sweeps], findings.tallies[#sweeps]
  local setup, lines = sweep.setup, {}
  if #tally.failed < #seeds then
    console.table(findings.comparison and spreads.comparison_lines(findings.comparison)
      or spreads.lines(tally.spreads, setup))
    console.print("")
  end
  local reused = sweep.reused > 0 and (", of which %d were already measured"):format(sweep.reused) or ""
  add_lines(lines, "Seeds", { #seeds .. reused })
  add_lines(lines, "Map", { ("%dx%d hexes, turn %d"):format(setup.plan.columns, setup.plan.rows, setup.turns) })
  add_lines(lines, "Never appeared", spreads.never_appeared(tally.spreads, setup))
  local found = findings.matches
  if found then
    add_lines(lines, "Matches", {
      #found > 0 and #found .. ": " .. seed_lists.show(found, SEEDS_SHOWN, setup) or "none",
    })
  end
  add_lines(lines, "Files", findings.paths)
  console.table(lines)
end

---@param sweeps Sweep[]
---@param seeds integer[]
---@param findings Findings
---@return boolean hopeless every seed of a sweep failed
function report.warn_of_failures(sweeps, seeds, findings)
  local hopeless = false
  for index, tally in ipairs(findings.tallies) do
    if #tally.failed > 0 then
      console.warn(("%d of %d seeds failed in %s: %s. Seed %d: %s"):format(#tally.failed, #seeds, sweeps[index].file,
        seed_lists.show(tally.failed, SEEDS_SHOWN, sweeps[index].setup), tally.failed[1], tally.first_error))
    end
    hopeless = hopeless or #tally.failed == #seeds
  end
  return hopeless
end

return report
