-- world.wgs: a whole world, with the text of its rules. docs/saves.md gives the format.
local container = require("wgsim.save.container")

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
  return container.read(path, function(reader) return require("wgsim.save.read")(reader, options or {}) end)
end

return save
