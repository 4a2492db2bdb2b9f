-- Writes a world in the newest format: its header, its data, and then its layers.
local bundle = require("wgsim.save.bundle")
local container = require("wgsim.save.container")
local saved_data = require("wgsim.save.data")
local saved_layers = require("wgsim.save.layers")
local worlds = require("wgsim.world.world")

---@param world World
---@param file { write: fun(self: table, bytes: string) }
---@param goal? Goal
return function(world, file, goal)
  local rules, layers, raws = bundle.of(worlds.ruleset_of(world)), saved_layers.directory(world)
  local header = {
    release = require("wgsim.version"), seed = world.seed, columns = world.columns, rows = world.rows,
    turn = world.turn, rules = rules, layers = layers, goal = goal, origin = world._shape.origin,
  }
  if world.heightmap then
    local raw, facts = table.unpack(world._private.heightmap)
    header.heightmap = facts
    table.insert(raws, 1, raw)
  end
  container.write(file, function(writer)
    writer.block(saved_data.pack(header, world))
    writer.block(saved_data.pack(saved_data.of(world), world))
    for _, raw in ipairs(raws) do saved_layers.write(writer, raw) end
  end)
end
