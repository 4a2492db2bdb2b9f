-- A save must open, or be refused with a reason: never end in an error of the engine's own.
-- The first byte of an input says what the rest is. Most get right checksums, or they would all be refused at once.
package.path = "src/?.lua;" .. package.path
local codec = require("wgsim.codec")
local container = require("wgsim.save.container")
local errors = require("wgsim.runtime.errors")
local pipeline = require("wgsim.run.pipeline")
local save = require("wgsim.save.save")

local BETWEEN_PARTS, MARK_BYTES, LARGEST_MAP_RUN = "\n--\n", 20, 1000
local scratch = setmetatable({ path = os.tmpname() }, { __gc = function(self) os.remove(self.path) end })

local function check(write)
  do
    local file <close> = assert(io.open(scratch.path, "wb"))
    write(file)
  end
  local ok, world = xpcall(save.open, debug.traceback, scratch.path)
  assert(ok or type(world) == "table", world)
  errors.running = {}
  if ok and world.cell_count <= LARGEST_MAP_RUN then
    errors.try(save.write, world, { write = function() end })
    errors.try(pipeline.turn, world)
  end
end

local function in_memory(fill)
  local pieces = {}
  container.write({ write = function(_, bytes) pieces[#pieces + 1] = bytes end }, fill)
  return table.concat(pieces)
end
local EMPTY = in_memory(function() end)

local READINGS = {}

-- A whole file.
function READINGS.f(bytes)
  check(function(file) file:write(bytes) end)
end

-- A zstd frame.
function READINGS.z(bytes)
  bytes = EMPTY:sub(1, MARK_BYTES) .. bytes
  check(function(file) file:write(bytes, EMPTY:sub(-12, -5), string.pack("<I4", codec.crc32(0, bytes))) end)
end

-- The header, the data and the layers.
function READINGS.p(bytes, format)
  local header, data, layers = bytes:match("^(.-)" .. BETWEEN_PARTS .. "(.-)" .. BETWEEN_PARTS .. "(.*)$")
  if not header then return end
  check(function(file)
    local newest = container.FORMAT
    container.FORMAT = format or newest
    container.write(file, function(writer)
      writer.block { header }
      writer.block { data }
      writer.bytes(layers)
    end)
    container.FORMAT = newest
  end)
end

-- The same in format 1, which is migrated.
function READINGS.o(bytes)
  READINGS.p(bytes, 1)
end

-- Packed data, which must come out the same when packed and read again.
function READINGS.d(bytes)
  local function pack(value) return codec.pack(value, function() end) end
  local ok, packed = pcall(function() return pack(codec.unpack(bytes, tostring)) end)
  assert(not ok or pack(codec.unpack(packed, tostring)) == packed, "packing is not stable")
end

return function(input)
  local reading = READINGS[input:sub(1, 1)]
  if reading then reading(input:sub(2)) end
end
