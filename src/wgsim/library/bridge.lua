-- Lets two Lua states use each other's values, by messages of bytes. Both ends run this file.
-- Plain values are copied. Any other is lent: the far end gets a stand-in that asks its owner to do each operation.
local bridge = {}

local MAX_DEPTH = 200

---@type table<string, function>
local OPERATIONS = {
  index = function(a, key) return a[key] end,
  newindex = function(a, key, value) a[key] = value end,
  call = function(a, ...) return a(...) end,
  len = function(a) return #a end,
  unm = function(a) return -a end,
  bnot = function(a) return ~a end,
  add = function(a, b) return a + b end,
  sub = function(a, b) return a - b end,
  mul = function(a, b) return a * b end,
  div = function(a, b) return a / b end,
  idiv = function(a, b) return a // b end,
  mod = function(a, b) return a % b end,
  pow = function(a, b) return a ^ b end,
  band = function(a, b) return a & b end,
  bor = function(a, b) return a | b end,
  bxor = function(a, b) return a ~ b end,
  concat = function(a, b) return a .. b end,
  lt = function(a, b) return a < b end,
  le = function(a, b) return a <= b end,
  pairs = pairs,
  tostring = tostring,
}

---@class BridgeEnd
---@field send fun(message: string): string delivers a request to the far end, and returns its reply
---@field try fun(operation: function, ...): boolean, any as pcall, with a message that is text
---@field copies_tables? boolean sends its own tables as copies, as the engine expects plain ones
---@field operations? table<string, function> more, or in place of the usual ones

---@class Bridge: BridgeEnd
---@field lent table<integer, { value: any, sent: integer }> by number
---@field numbers table<any, integer> of what is lent
---@field last integer the last number given
---@field stand_ins table<integer, any> by the far end's number
---@field loans table<any, { number: integer, received: integer }> by stand-in
---@field returns string[] loans to give back with the next message
---@field stand_in_metatable table
---@field loan_metatable table
local Bridge = {}
Bridge.__index = Bridge

---@param value any
---@param parts string[]
---@param copied table<any, integer> the tables of this message, so that shared ones stay shared; and their count at 0
---@param depth integer
function Bridge:encode(value, parts, copied, depth)
  local kind = math.type(value) or type(value)
  if kind == "integer" then
    parts[#parts + 1] = string.pack("c1j", "i", value)
  elseif kind == "float" then
    parts[#parts + 1] = string.pack("c1n", "f", value)
  elseif kind == "string" then
    parts[#parts + 1] = string.pack("c1s4", "s", value)
  elseif kind == "nil" or kind == "boolean" then
    parts[#parts + 1] = value == nil and "-" or value and "1" or "0"
  elseif self.loans[value] then
    parts[#parts + 1] = string.pack("c1j", "y", self.loans[value].number)
  elseif copied[value] then
    parts[#parts + 1] = string.pack("c1j", "=", copied[value])
  elseif kind == "table" and self.copies_tables then
    if getmetatable(value) == "stand-in" then error("wgsim: that value belongs to another world", 0) end
    if depth > MAX_DEPTH then error(string.format("wgsim: tables are nested over %d deep", MAX_DEPTH), 0) end
    copied[0] = copied[0] + 1
    copied[value], parts[#parts + 1] = copied[0], "{"
    for key, item in pairs(value) do
      self:encode(key, parts, copied, depth + 1)
      self:encode(item, parts, copied, depth + 1)
    end
    parts[#parts + 1] = "-"
  else
    if not self.numbers[value] then
      self.last = self.last + 1
      self.numbers[value], self.lent[self.last] = self.last, { value = value, sent = 0 }
    end
    local loan = self.lent[self.numbers[value]]
    loan.sent = loan.sent + 1
    parts[#parts + 1] = string.pack("c1j", kind == "function" and "F" or "T", self.numbers[value])
  end
end

---@param number integer
---@param is_function boolean
---@return any
function Bridge:stand_in(number, is_function)
  local stand_in = self.stand_ins[number]
  if not stand_in then
    stand_in = is_function and function(...) return self:request("call", stand_in, ...) end
      or setmetatable({}, self.stand_in_metatable)
    self.stand_ins[number] = stand_in
    self.loans[stand_in] = setmetatable({ number = number, received = 0 }, self.loan_metatable)
  end
  self.loans[stand_in].received = self.loans[stand_in].received + 1
  return stand_in
end

local FORMATS = { i = "j", f = "n", s = "s4" }
local CONSTANTS = { ["0"] = false, ["1"] = true }

---@param message string
---@param position integer
---@param copies table[]
---@return any value, integer position
function Bridge:decode(message, position, copies)
  local tag = string.sub(message, position, position)
  if tag == "-" or CONSTANTS[tag] ~= nil then return CONSTANTS[tag], position + 1 end
  if tag == "{" then
    local copy = {}
    copies[#copies + 1] = copy
    local key
    key, position = self:decode(message, position + 1, copies)
    while key ~= nil do
      copy[key], position = self:decode(message, position, copies)
      key, position = self:decode(message, position, copies)
    end
    return copy, position
  end
  local value, after = string.unpack(FORMATS[tag] or "j", message, position + 1)
  if tag == "y" then return self.lent[value].value, after end
  if tag == "=" then return copies[value], after end
  if tag == "F" or tag == "T" then return self:stand_in(value, tag == "F"), after end
  return value, after
end

---@return string message the values, and then the loans that are given back
function Bridge:pack(...)
  local values, copied = table.pack(...), { [0] = 0 }
  local parts = { string.pack("j", values.n) }
  for index = 1, values.n do self:encode(values[index], parts, copied, 1) end
  local returns = self.returns
  self.returns = {}
  return table.concat(parts) .. table.concat(returns)
end

---@param message string
---@return any ...
function Bridge:unpack(message)
  local count, position = string.unpack("j", message)
  local values, copies = {}, {}
  for index = 1, count do values[index], position = self:decode(message, position, copies) end
  -- A value may have been sent again since its stand-in was collected, so the two ends compare counts.
  while position <= #message do
    local number, received
    number, received, position = string.unpack("jj", message, position)
    local loan = self.lent[number]
    loan.sent = loan.sent - received
    if loan.sent == 0 then self.lent[number], self.numbers[loan.value] = nil, nil end
  end
  return table.unpack(values, 1, count)
end

---@param ok boolean
---@return any ...
local function results(ok, ...)
  if not ok then error(..., 2) end
  return ...
end

---Has the far end do an operation. Its errors are raised here.
---@param operation string
---@return any ...
function Bridge:request(operation, ...)
  return results(self:unpack(self.send(self:pack(operation, ...))))
end

---@param operation string
---@return string reply
function Bridge:perform(operation, ...)
  return self:pack(self.try(self.operations and self.operations[operation] or OPERATIONS[operation], ...))
end

---@param message string a request from the far end
---@return string reply
function Bridge:serve(message)
  return self:perform(self:unpack(message))
end

---@param self BridgeEnd
---@return Bridge
function bridge.new(self)
  ---@cast self Bridge
  self.lent, self.numbers, self.last, self.returns = {}, {}, 0, {}
  self.stand_ins, self.loans = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })
  self.stand_in_metatable = { __metatable = "stand-in" }
  for name in pairs(OPERATIONS) do
    self.stand_in_metatable["__" .. name] = function(...) return self:request(name, ...) end
  end
  self.loan_metatable = {
    __gc = function(loan) table.insert(self.returns, string.pack("jj", loan.number, loan.received)) end,
  }
  return setmetatable(self, Bridge)
end

return bridge
