-- The outside of a save: a mark with the format's number, one zstd frame, and a checksum of both.
-- The mark and the checksum are frames that zstd skips, so its own tools read a save too.
local codec = require("wgsim.codec")
local errors = require("wgsim.runtime.errors")
local lfs = require("lfs")

local container = {}

container.FORMAT = 2

local MARK, SEAL = string.pack("<I4I4", 0x184D2A57, 12) .. "wgsim\0\r\n", string.pack("<I4I4", 0x184D2A58, 4)
local MARK_BYTES, SEAL_BYTES = #MARK + 4, #SEAL + 4
local PIECE_BYTES, MAX_BLOCK_BYTES = 1 << 17, (1 << 31) - 1

---@param pieces string[]
---@return integer bytes
function container.length(pieces)
  local bytes = 0
  for _, piece in ipairs(pieces) do bytes = bytes + #piece end
  return bytes
end

---@class SaveWriter
---@field bytes fun(bytes: string)
---@field block fun(pieces: string[]) writes their whole length first

---@param file { write: fun(self: table, bytes: string) }
---@param fill fun(writer: SaveWriter)
function container.write(file, fill)
  local compressor <close> = codec.compressor()
  local crc, writer = 0, {}
  local function put(bytes)
    crc = codec.crc32(crc, bytes)
    file:write(bytes)
  end
  function writer.bytes(bytes)
    put(compressor:push(bytes))
  end
  function writer.block(pieces)
    local bytes = container.length(pieces)
    if bytes > MAX_BLOCK_BYTES then errors.fail("the world's lists and state are over 2 GB, too much for a save") end
    writer.bytes(string.pack("<I8", bytes))
    for _, piece in ipairs(pieces) do writer.bytes(piece) end
  end
  put(MARK .. string.pack("<I4", container.FORMAT))
  fill(writer)
  put(compressor:push())
  file:write(SEAL .. string.pack("<I4", crc))
end

---Declare it <close>.
---@class SaveReader
---@field path string
---@field format integer
---@field file file*
---@field expander any
local Reader = {}
Reader.__index = Reader

---@param format string
function Reader:refuse(format, ...)
  errors.fail(("cannot open %s: %s"):format(self.path, (format:format(...):gsub("%c", " "))))
end

---Refuses a sound save that does not fit the rules.
---@param format string
function Reader:misfit(format, ...)
  local _, failure = pcall(self.refuse, self, format, ...)
  ---@cast failure +Failure, -nil
  failure.misfit = true
  error(failure)
end

---@param fact any
---@param problem string
function Reader:expect(fact, problem)
  if not fact then self:refuse("the save is damaged: %s", problem) end
end

---Calls the codec, whose plain errors mean that the save is at fault.
---@param fn function
---@return any
function Reader:decode(fn, ...)
  local ok, result = pcall(fn, ...)
  if not ok and (type(result) ~= "string" or errors.is_no_memory(result)) then error(result, 0) end
  self:expect(ok, not ok and errors.without_place(result) or "")
  return result
end

---@param size integer
---@return string
function Reader:bytes(size)
  local bytes = self:decode(self.expander.read, self.expander, size)
  self:expect(#bytes == size, "its data ends too soon")
  return bytes
end

---@param most? integer bytes
---@return string
function Reader:block(most)
  local size = string.unpack("<i8", self:bytes(8))
  self:expect(size >= 0 and size <= (most or MAX_BLOCK_BYTES), "a part of it claims an impossible size")
  return self:bytes(size)
end

function Reader:finish()
  self:expect(self:decode(self.expander.read, self.expander, 1) == "", "it has data left over")
end

function Reader:__close()
  local _ <close>, _ = self.expander, self.file and self.file:close()
end

---@param first integer
---@param stop integer
---@return fun(): string? next_piece
function Reader:pieces(first, stop)
  self.file:seek("set", first)
  return function()
    if first >= stop then return nil end
    local piece, problem = self.file:read(math.min(PIECE_BYTES, stop - first))
    if not piece then self:refuse("%s", problem or "it was cut short while being read") end
    first = first + #piece
    return piece
  end
end

---The whole file is checked before any of it is believed.
---@param size integer
function Reader:verify(size)
  local mark = self:pieces(0, math.min(size, MARK_BYTES))()
  if not mark then return self:refuse("the file is empty") end
  if mark:sub(1, #MARK) ~= MARK:sub(1, #mark) then self:refuse("it is not a wgsim save, or its start is damaged") end
  self.format = #mark == MARK_BYTES and string.unpack("<I4", mark, #MARK + 1) or 1
  if self.format > container.FORMAT then
    self:refuse("it is in format %d, from a newer wgsim. This one reads up to format %d: upgrade it",
      self.format, container.FORMAT)
  end
  local seal = size >= MARK_BYTES + SEAL_BYTES and self:pieces(size - SEAL_BYTES, size)() or ""
  if seal:sub(1, #SEAL) ~= SEAL then self:refuse("the save is cut short, or its end is damaged") end
  local crc = 0
  for piece in self:pieces(0, size - SEAL_BYTES) do crc = codec.crc32(crc, piece) end
  self:expect(seal == SEAL .. string.pack("<I4", crc), "its checksum is wrong, so it was altered after it was written")
  self:expect(self.format >= 1, "it has no format number")
end

---@param path string
---@param use fun(reader: SaveReader): any, any
---@return any, any
function container.read(path, use)
  local reader <close> = setmetatable({ path = path }, Reader)
  local mode = lfs.attributes(path, "mode")
  if mode and mode ~= "file" then reader:refuse("it is a %s, not a save", mode == "directory" and "folder" or mode) end
  local file, problem = io.open(path, "rb")
  if not file then return reader:refuse("%s", tostring(problem):match("[^:]*$"):sub(2)) end
  reader.file = file
  local size = file:seek("end") or 0
  reader:verify(size)
  reader.expander = codec.expander(reader:pieces(MARK_BYTES, size - SEAL_BYTES))
  return use(reader)
end

return container
