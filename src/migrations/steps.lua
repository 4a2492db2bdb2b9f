-- The only code that knows an earlier release. Each step turns a save of one format into one of the next.
local container = require("wgsim.save.container")

local migrations = {}

---@class Migration
---@field header fun(reader: SaveReader, header: table, data: table) the data is only to look at
---@field data fun(header: table, data: table)
---@field world fun(world: World) for what only the rules can work out

---@param format integer
---@return Migration
local function step_from(format)
  return (require("migrations.format_" .. format))
end

---@param reader SaveReader
---@param header table
---@param data table in which each rule is only its name
function migrations.header(reader, header, data)
  for format = reader.format, container.FORMAT - 1 do step_from(format).header(reader, header, data) end
end

---@param reader SaveReader
---@param header table
---@param data table
function migrations.data(reader, header, data)
  for format = reader.format, container.FORMAT - 1 do step_from(format).data(header, data) end
end

---@param reader SaveReader
---@param world World
function migrations.world(reader, world)
  for format = reader.format, container.FORMAT - 1 do step_from(format).world(world) end
end

return migrations
