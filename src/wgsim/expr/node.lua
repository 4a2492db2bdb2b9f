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
---@field _weight number the work to compute it again in another hex; infinite if that cannot be done
---@field _derived table|false
---@field _plan Plan|false

local MAX_DERIVED, MAX_PAIR_TAGS = 1024, 64
-- Caches nest, so their sizes alone would not bound a long run. One that still grows starts afresh in time.
local NODES_PER_CACHE_LIFE = 1 << 15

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
  return getmetatable(value) == node.TAG
end

---A node that is equal to no other. No field is nil, since a miss would call __index, and there are 16 of them, since
---one more would double its size.
---@param op string
---@param a? Expr|false
---@param b? Expr|false
---@param c? Expr|false
---@param low? number
---@param high? number
---@param whole? boolean
---@param domain? Domain|false
---@return Expr
function node.new(op, a, b, c, low, high, whole, domain)
  ---@type integer, number, World|false
  local age, weight, world = 1, 1.0, false
  if a then
    weight, world = a._weight + 1, a._world
    if a._age > age then age = a._age end
  end
  if b then
    weight, world = weight + b._weight, world or b._world
    if b._age > age then age = b._age end
  end
  if c then
    weight, world = weight + c._weight, world or c._world
    if c._age > age then age = c._age end
  end
  last_id = last_id + 1
  return setmetatable({
    _op = op, _a = a or false, _b = b or false, _c = c or false,
    _low = low == low and low or -HUGE, _high = high == high and high or HUGE, _whole = whole or false,
    _domain = domain or false, _layer = false, _extra = false, _world = world,
    _id = last_id, _age = age, _weight = weight, _derived = false, _plan = false,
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

local results, serials = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })

---Lets remembered functions tell this world, rule or function from others. Until then they are always called for it.
---@param object table|function
function node.identify(object)
  if not serials[object] then serials[object], last_id = last_id + 1, last_id + 1 end
end

---Wraps a function whose result depends on its arguments alone, so that a repeated call costs one lookup.
---@generic F: function
---@param build F
---@return F
function node.remembered(build)
  last_id = last_id + 1
  return core.remembered(build, results, serials, last_id)
end

local leaves = setmetatable({}, { __mode = "v" })

-- The usual tags of nodes with two operands. A key made of numbers is much quicker to build than a string.
local pair_codes = {}
for code, tag in ipairs {
  "add", "subtract", "multiply", "divide", "min", "max", "less", "at_most", "equal", "unequal", "moved", "pair",
} do
  pair_codes[tag] = code
end

---Finds or builds a node. It is kept on its youngest operand, so that no cache outlives a temporary layer.
---@param tag string what tells it from other nodes with these operands
---@param build fun(a: any, b: any, c: any, detail: any): Expr
---@param a? Expr|false
---@param b? Expr|false
---@param c? Expr|false
---@param detail? any
---@return Expr
function node.intern(tag, build, a, b, c, detail)
  if not a then
    local leaf = leaves[tag] or build(a, b, c, detail)
    leaves[tag] = leaf
    return leaf
  end
  ---@type Expr, string|integer
  local owner, key = a, tag
  if b then
    if b._age > a._age then owner = b end
    local code = not c and pair_codes[tag]
    if code then
      key = (owner == a and b._id or -a._id) * MAX_PAIR_TAGS + code
    else
      key = pack("jjjz", a._id, b._id, c and c._id or 0, tag)
      if c and c._age > owner._age then owner = c end
    end
  end
  local known = owner._derived
  local found = known and known[key] --[[@as Expr|false]]
  if found then return found end
  found = build(a, b, c, detail)
  known = owner._derived
  if known and known.count < MAX_DERIVED and last_id < known.expires then
    known[key], known.count = found, known.count + 1
  else
    owner._derived = { count = 1, expires = last_id + NODES_PER_CACHE_LIFE, [key] = found }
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
    constant = node.new("constant", nil, nil, nil, value + 0, value + 0, value % 1 == 0, domain)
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
---@field tag? string for one that is read more than once

---@param values number[]
---@param domain? Domain|false
---@return Table
function node.table(values, domain)
  local low, high, whole = values[1], values[1], true
  for index = 1, #values do
    local value = values[index]
    if value < low then low = value elseif value > high then high = value end
    if value % 1 ~= 0 then whole = false end
  end
  local narrow = whole and low >= -node.MAX_WHOLE and high <= node.MAX_WHOLE
  local layer = narrow and core.layer(#values, low, high) or core.layer(#values)
  layer:assign(values)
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
