-- The layers of a save. Each says what its numbers mean, so that rules may be added, removed and reordered.
local codec = require("wgsim.codec")
local core = require("wgsim.core")
local stable = require("wgsim.util.stable")

local layers = {}

layers.WIDTHS = { u8 = 1, i8 = 1, u16 = 2, i16 = 2, i32 = 4, f32 = 4 }

-- Part of the format.
local RUN_CELLS = 1 << 16
-- Left to itself, the collector would let the chunks that are done with grow as large as the world.
local LARGE_LAYER = 1 << 20

---@class SavedLayer
---@field name string
---@field type Storage
---@field legend? string[] what each number from 1 stands for; 0 is none
---@field obsolete? boolean a migration says that it is no loss

---@param world World
---@return SavedLayer[] directory, any[] raws their core layers
function layers.directory(world)
  local directory, raws = {}, {}
  for name, layer in stable.pairs(world._stored) do
    local legend = layer._domain and layer._domain.names or nil
    table.insert(directory, { name = name, type = codec.type_of(layer._layer), legend = legend })
    table.insert(raws, layer._layer)
  end
  return directory, raws
end

---@param writer SaveWriter
---@param raw any
function layers.write(writer, raw)
  for start = 0, #raw - 1, RUN_CELLS do writer.bytes(codec.to_planes(raw, start, math.min(RUN_CELLS, #raw - start))) end
  if #raw >= LARGE_LAYER then collectgarbage() end
end

---@param reader SaveReader
---@param count integer
---@param storage Storage
---@param raw? any where the values go; without it they are skipped
---@param meanings? any
---@return number? refused the first value that could not be stored
function layers.read_values(reader, count, storage, raw, meanings)
  for start = 0, count - 1, RUN_CELLS do
    local bytes = reader:bytes(math.min(RUN_CELLS, count - start) * layers.WIDTHS[storage])
    local refused = raw and codec.from_planes(raw, start, bytes, storage, meanings)
    if refused then return refused end
  end
  if count >= LARGE_LAYER then collectgarbage() end
end

---@param legend string[]
---@param layer Expr
---@return any meanings today's number for each saved one, or -1
local function renumbering(legend, layer)
  local meanings = core.layer(#legend + 1)
  meanings:set(0, layer._low == 0 and 0 or layer._domain.ids.none or -1)
  for number, name in ipairs(legend) do meanings:set(number, layer._domain.ids[name] or -1) end
  return meanings
end

---@param reader SaveReader
---@param world World
---@param saved SavedLayer
function layers.read(reader, world, saved)
  local known = world._ruleset.domains.layer
  local rule = known.values[known.ids[saved.name]]
  if not rule or rule.value then
    if not saved.obsolete then
      world:warn(('these rules store no layer "%s", so the saved one is left out'):format(saved.name))
    end
    layers.read_values(reader, world.cell_count, saved.type)
    return
  end
  local layer = world[saved.name]
  if (saved.legend == nil) ~= not (layer._domain and layer._domain.names) then
    reader:misfit('its layer "%s" holds %s, and that of these rules does not', saved.name,
      saved.legend and "names" or "numbers")
  end
  local meanings = saved.legend and renumbering(saved.legend, layer)
  local refused = layers.read_values(reader, world.cell_count, saved.type, layer._layer, meanings)
  if not refused then return end
  local name = saved.legend and (refused == 0 and "none" or saved.legend[math.tointeger(refused)])
  reader:expect(name, ('the layer "%s" holds an impossible value'):format(saved.name))
  reader:misfit('its layer "%s" holds "%s", which these rules do not allow there', saved.name, name)
end

return layers
