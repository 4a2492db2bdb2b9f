-- The nodes of expressions. Equal ones are one table, so a rule that runs every turn compiles only once.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.errors")

local node = {}

---@class Expr
---@field _op string an instruction, or "same", "deferred" or "pair"
---@field _a Expr|false
---@field _b Expr|false
---@field _c Expr|false
---@field _low number
---@field _high number
---@field _whole boolean
---@field _domain Domain|false
---@field _layer any the core layer that it reads, or false
---@field _extra table|false the instruction's other fields
---@field _world World|false
---@field _id integer
---@field _age integer of its youngest layer; 1 if it reads none; 0 for a constant
---@field _depth integer
---@field _weight number the work to compute it again in another hex; infinite if that cannot be done
---@field _derived table|false
---@field _plan Plan|false

local MAX_DEPTH, MAX_DERIVED = 2000, 1024
local NOTHING = { _id = 0, _age = -1, _depth = 0, _weight = 0, _world = false }

---What getmetatable gives for a node: the quickest test for one.
node.TAG = "expression"
---@type table<string, any>
node.metatable = { __metatable = node.TAG }
node.MAX_WHOLE = 1 << 24

local getmetatable, setmetatable, pack = getmetatable, setmetatable, string.pack
local HUGE, METATABLE = math.huge, node.metatable
local last_id = 1

---@param value any
---@return boolean
function node.is(value)
  return getmetatable(value) == "expression"
end

---A node that is equal to no other. No field is nil, since a miss would call __index.
---@param op string
---@param a? Expr|false
---@param b? Expr|false
---@param c? Expr|false
---@return Expr
function node.new(op, a, b, c)
  local x, y, z = a or NOTHING, b or NOTHING, c or NOTHING
  local depth, age = x._depth, x._age
  if y._depth > depth then depth = y._depth end
  if z._depth > depth then depth = z._depth end
  if y._age > age then age = y._age end
  if z._age > age then age = z._age end
  if depth >= MAX_DEPTH then
    errors.raise("the expression is over %d operations deep: store a part with world:snapshot", MAX_DEPTH)
  end
  last_id = last_id + 1
  return setmetatable({
    _op = op, _a = a or false, _b = b or false, _c = c or false,
    _low = -HUGE, _high = HUGE, _whole = false, _domain = false,
    _layer = false, _extra = false, _world = x._world or y._world or z._world,
    _id = last_id, _age = age > 1 and age or 1, _depth = depth + 1,
    _weight = x._weight + y._weight + z._weight + 1, _derived = false, _plan = false,
  }, METATABLE)
end

---@param expr Expr
---@param low number
---@param high number
---@param whole? boolean
---@param domain? Domain|false
---@return Expr
function node.describe(expr, low, high, whole, domain)
  expr._low, expr._high = low == low and low or -math.huge, high == high and high or math.huge
  expr._whole, expr._domain = whole or false, domain or false
  return expr
end

local leaves = setmetatable({}, { __mode = "v" })

---Finds or builds a node. It is kept on its youngest operand, so that no cache outlives a temporary layer.
---@param tag string what tells it from other nodes with these operands
---@param build fun(a: any, b: any, c: any, detail: any): Expr
---@param a? Expr|false
---@param b? Expr|false
---@param c? Expr|false
---@param detail? any
---@return Expr
function node.intern(tag, build, a, b, c, detail)
  local known, key = leaves, tag
  if a then
    local owner = a
    if b then
      key = c and pack("jjj", a._id, b._id, c._id) .. tag or pack("jj", a._id, b._id) .. tag
      if b._age > owner._age then owner = b end
      if c and c._age > owner._age then owner = c end
    end
    known = owner._derived --[[@as table]]
    if not known or known[1] > MAX_DERIVED then
      known = { 0 }
      owner._derived = known
    end
  end
  local found = known[key]
  if not found then
    found = build(a, b, c, detail)
    known[key] = found
    if a then known[1] = known[1] + 1 end
  end
  return found
end

local numbers = setmetatable({}, { __mode = "v" })

---@param value number
---@param domain? Domain|false
---@return Expr
function node.constant(value, domain)
  if value ~= value then errors.raise("the value is not a number (NaN): look for 0/0 or the root of a negative") end
  local known, key = numbers, value --[[@as number|string]]
  if domain then known, key = leaves, domain.serial .. "=" .. value end
  local constant = known[key]
  if not constant then
    constant = node.describe(node.new("constant"), value + 0, value + 0, value % 1 == 0, domain)
    constant._age, constant._weight, known[key] = 0, 0, constant
  end
  return constant
end

---The same values, of which more is known.
---@param expr Expr
---@param low number
---@param high number
---@param whole boolean
---@param domain? Domain|false
---@return Expr
function node.known_as(expr, low, high, whole, domain)
  local tag = pack("nnBj", low, high, whole and 1 or 0, domain and domain.serial or 0)
  return node.intern(tag, function() return node.describe(node.new("same", expr), low, high, whole, domain) end, expr)
end

---@class Table
---@field layer any
---@field low number
---@field high number
---@field whole boolean
---@field domain Domain|false
---@field tag string

---@param values number[]
---@param domain? Domain|false
---@param size? integer makes a table of this size for the caller to fill, with numbers like `values`
---@return Table
function node.table(values, domain, size)
  local low, high, whole = values[1], values[1], true
  for index = 1, #values do
    local value = values[index]
    if value < low then low = value elseif value > high then high = value end
    if value % 1 ~= 0 then whole = false end
  end
  local narrow = whole and low >= -node.MAX_WHOLE and high <= node.MAX_WHOLE
  local layer = narrow and core.layer(size or #values, low, high) or core.layer(size or #values)
  if not size then layer:assign(values) end
  last_id = last_id + 1
  return { layer = layer, low = low, high = high, whole = whole, domain = domain or false, tag = "table" .. last_id }
end

---@param index Expr
---@param values Table
---@return Expr
local function build_table_read(index, _, _, values)
  local read = node.describe(node.new("at", index), values.low, values.high, values.whole, values.domain)
  read._layer, read._weight = values.layer, read._weight + 2
  return read
end

---@param values Table
---@param index Expr from 0
---@return Expr
function node.read(values, index)
  return node.intern(values.tag, build_table_read, index, nil, nil, values)
end

---As `read`, for a table that will not be used again.
---@param values Table
---@param index Expr
---@return Expr
function node.read_once(values, index)
  local read = build_table_read(index, nil, nil, values)
  read._age = read._id
  return read
end

node.HERE = node.describe(node.new("here"), 0, node.MAX_WHOLE - 1, true, domains.CELL)
node.ROW = node.describe(node.new("row"), 0, node.MAX_WHOLE - 1, true)
node.ROW._weight = math.huge

return node
