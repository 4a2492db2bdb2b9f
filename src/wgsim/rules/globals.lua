-- Finds every global that a chunk reads or sets, even in functions that have not run, from its Lua 5.4 bytecode.
local GET_TABLE_UPVALUE, SET_TABLE_UPVALUE = 11, 15
local HEADER = "\27Lua\x54\0"
local HEADER_BYTES, ABSOLUTE_LINE = 32, -128
local NUMBER_TAG, STRING_TAG = 3, 4

---@class GlobalUse
---@field name string
---@field line integer
---@field sets boolean

---@class Bytecode
---@field bytes string
---@field position integer
local Bytecode = {}
Bytecode.__index = Bytecode

---@param format string
---@return any
function Bytecode:read(format)
  local value
  value, self.position = string.unpack(format, self.bytes, self.position)
  return value
end

---@return integer
function Bytecode:size()
  local size = 0
  repeat
    local byte = self:read("B")
    size = size << 7 | byte & 0x7F
  until byte >= 0x80
  return size
end

---@return string
function Bytecode:text()
  return self:read("c" .. math.max(self:size() - 1, 0))
end

---@param item fun(): any
---@return any[]
function Bytecode:list(item)
  local list = {}
  for index = 1, self:size() do list[index] = item() or false end
  return list
end

---@return any
function Bytecode:constant()
  local tag = self:read("B") & 0xF
  return tag == STRING_TAG and self:text() or tag == NUMBER_TAG and self:read("j")
end

---Reads one function, with those inside it.
---@param uses GlobalUse[]
function Bytecode:scan(uses)
  self:text()
  local line = self:size()
  self:size()
  self:read("c3")
  local code = self:list(function() return self:read("I4") end)
  local constants = self:list(function() return self:constant() end)
  self:list(function() return self:read("c3") end)
  self:list(function() return self:scan(uses) end)
  local line_steps, lines = self:list(function() return self:read("b") end), {}
  for _ = 1, self:size() do
    local place = self:size() + 1
    lines[place] = self:size()
  end
  self:list(function() return { self:text(), self:size(), self:size() } end)
  local upvalues = self:list(function() return self:text() end)
  for place, instruction in ipairs(code) do
    line = line_steps[place] == ABSOLUTE_LINE and lines[place] or line + line_steps[place]
    local op, a, b, c = instruction & 0x7F, instruction >> 7 & 0xFF, instruction >> 16 & 0xFF, instruction >> 24
    local sets = op == SET_TABLE_UPVALUE
    if (sets or op == GET_TABLE_UPVALUE) and upvalues[(sets and a or b) + 1] == "_ENV" then
      uses[#uses + 1] = { name = constants[(sets and b or c) + 1], line = line, sets = sets }
    end
  end
end

---@param text string
---@return GlobalUse[] uses none, if it does not compile
return function(text)
  local chunk, uses = load(text, "=", "t", {}), {}
  local bytes = chunk and string.dump(chunk) or ""
  -- A file that has an _ENV of its own decides for itself what its globals are.
  if bytes:sub(1, #HEADER) == HEADER and not text:find("_ENV", 1, true) then
    setmetatable({ bytes = bytes, position = HEADER_BYTES + 1 }, Bytecode):scan(uses)
  end
  return uses
end
