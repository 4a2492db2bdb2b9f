-- Chooses the exports, and runs them into a folder.
local errors = require("wgsim.runtime.errors")
local garbage = require("wgsim.run.garbage")
local host_facts = require("wgsim.runtime.host_facts")
local new_out = require("wgsim.files.out")
local output = require("wgsim.files.output")
local running = require("wgsim.runtime.running")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")
local worlds = require("wgsim.world.world")
local written = require("wgsim.files.written")

local exporter = {}

---@param ruleset Ruleset
---@param text? string as typed after --export
---@return Rule[]
function exporter.chosen(ruleset, text)
  local known, chosen, exports = ruleset.domains.export, {}, {}
  for name in (text or ""):gmatch("[^,%s]+") do
    local id = known.ids[name] or known.ids[name:lower()]
    if not id and name:lower() ~= "none" then
      errors.usage(('there is no export "%s".%s'):format(name, suggest(name, known.names)))
    end
    chosen[id or 0] = true
  end
  if text and not next(chosen) then errors.usage("--export needs a list such as png,json, or none") end
  for id, export in ipairs(known.values) do
    if chosen[id] or not text and export.default then exports[#exports + 1] = export end
  end
  return exports
end

---@param export Rule
---@return string? why this host cannot write it
function exporter.lacking(export)
  if not (export._pdf and host_facts.lacks_pdf) then return nil end
  return ("the export %s is a PDF, which only wgsim for Linux writes. Take a save there"):format(export.name)
end

---Lets exports refuse a world before any work is spent on it.
---@param world World
---@param exports Rule[]
function exporter.check(world, exports)
  for _, export in ipairs(exports) do
    local lacking = exporter.lacking(export)
    if lacking then errors.fail(lacking) end
    if export.check then running.rule(export, "check", world) end
  end
end

---An export draws from streams of its own, so that a world which goes on afterwards finds its own as they were.
---@param world World
---@param export Rule
---@param out Output
local function write_export(world, export, out)
  local members, streams = worlds.members(world), world._private.streams
  local _ <close> = setmetatable({}, {
    __close = function() members._draft, world._private.streams = false, streams end,
  })
  members._draft, world._private.streams = {}, {}
  running.rule(export, "write", world, out)
end

---@param world World
---@param exports Rule[]
---@param staging Staging
---@param between? fun() runs after the early exports, and before the others
---@return string[] notes
function exporter.write(world, exports, staging, between)
  local notes = {}
  garbage.begin_exports(world)
  for _, early in ipairs { true, false } do
    for _, export in ipairs(exports) do
      if export.early == early then
        garbage.free_if_large(world)
        write_export(world, export, new_out(world, staging, notes, early))
      end
    end
    if early and between then between() end
  end
  return notes
end

---Opens a folder for files that show the world as it is now.
---@param world World
---@param folder string
---@param author? Author none if the folder is a scratch one
---@return Staging
function exporter.open_folder(world, folder, author)
  if not author then return output.open(folder) end
  local bundle = require("wgsim.save.bundle")
  local hash = written.hash(world.seed, world.turn, bundle.hash(bundle.of(worlds.ruleset_of(world))))
  for name, layer in stable.pairs(world._stored) do hash = written.hash(hash, name, layer._layer:hash()) end
  return output.open(folder, author, hash)
end

---@param world World
---@param exports Rule[]
---@param folder string
---@param author? Author
---@param between? fun()
---@return string[] paths, string[] notes
function exporter.export(world, exports, folder, author, between)
  local staging <close> = exporter.open_folder(world, folder, author)
  local notes = exporter.write(world, exports, staging, between)
  return staging:commit(), notes
end

return exporter
