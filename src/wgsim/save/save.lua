-- world.wgs: a whole world, with its mods. docs/saves.md gives the format.
local console = require("wgsim.runtime.console")
local container = require("wgsim.save.container")
local errors = require("wgsim.runtime.errors")

local save = {}

save.write = require("wgsim.save.write")

---What an unfinished run was asked for.
---@class Goal
---@field turn integer its last
---@field export? string as typed

---@param world World
---@param staging Staging
---@param name string
---@param goal? Goal
function save.stage(world, staging, name, goal)
  staging:whole_file(name, function(file) save.write(world, file, goal) end, true)
end

---The world as it stood after its last turn, before the event `finished`.
---@param path string
---@param options? Reopening
---@return World world, Ruleset ruleset
function save.open(path, options)
  options = options or {}
  local function read(reader) return { require("wgsim.save.read").world(reader, options) } end
  local ok, result = errors.try(container.read, path, read)
  if ok then return result[1], result[2] end
  if result.misfit and not (options.mods and options.mods[1]) then
    local function show(...) return console.command_to_show { "wgsim", ... } end
    result.advice = ("The world is whole. This gives its layers and lists:\n  %s\nTo go on with it, unpack its rules, "
      .. "fix them, and pass them back with resume --mod:\n  %s")
      :format(show("resume", path, "--turns", "0", "--export", "json,csv"), show("unpack", path, "--out", "unpacked"))
  end
  error(result)
end

return save
