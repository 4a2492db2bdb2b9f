-- world.wgs: a whole world, with the text of its rules. docs/saves.md gives the format.
local container = require("wgsim.save.container")

local save = {}

save.write = require("wgsim.save.write")

---@param world World
---@param staging Staging
---@param name string
function save.stage(world, staging, name)
  staging:whole_file(name, function(file) save.write(world, file) end, true)
end

---The world as it stood after its last turn, before the event `finished`.
---@param path string
---@param options? Reopening
---@return World world, Ruleset ruleset
function save.open(path, options)
  return container.read(path, function(reader) return require("wgsim.save.read")(reader, options or {}) end)
end

return save
