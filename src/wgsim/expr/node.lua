-- The nodes of expressions are made in C: see src/bind/world.h. This adds named constants and tables to read.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")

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
---@field _storage Storage the narrowest for its values
---@field _layer any the core layer that it reads, or false
---@field _extra table|false the instruction's other fields
---@field _world World|false
---@field _id integer
---@field _weight number the work to compute it again in another hex; infinite if that cannot be done

---@class NodeDetails
---@field layer? any
---@field extra? table
---@field space? any of the world that it belongs to
---@field reads? Expr whose world and lifetime it shares, though that is no operand
---@field lasting? boolean it lives as long as its world
---@field temporary? boolean what is made from it should not outlive it
---@field weight? number more than its operands give it

---What getmetatable gives for a node.
node.TAG = "expression"
---@type table<string, any>
node.metatable = core.node_metatable
-- To rules it is a table, in Lua's own messages too.
node.metatable.__metatable, node.metatable.__name = node.TAG, "table"
node.MAX_WHOLE = 1 << 24

---Takes an op, three operands, low, high, whole, a domain and NodeDetails. The node is equal to no other.
---@type fun(op: string, ...: any): Expr
node.new = core.node
---@type fun(value: any): Expr
node.operand = core.operand
---@type fun(op: string, a: Expr|number, b?: Expr|number, c?: Expr|number): Expr
node.apply = core.apply
---@type fun(expr: Expr, low: number, high: number, whole: boolean, domain?: Domain|false): Expr
node.known_as = core.known_as
---@type fun(tag: string, build: function, a?: Expr|false, b?: Expr|false, c?: Expr|false, detail?: any): Expr
node.intern = core.intern
node.remembered, node.identify = core.remembered, core.identify

core.hooks.show = record.show

---@param message string
function core.hooks.refuse(message)
  errors.raise("%s", message)
end

---@param value any
function core.hooks.refuse_operand(value)
  if type(value) == "boolean" then
    errors.raise("%s cannot be part of an expression. If it came from == or ~=, write :is() or :ne() instead", value)
  end
  errors.raise("expected a number or an expression, not %s", record.show(value))
end

---@param value any
---@return boolean
function node.is(value)
  return getmetatable(value) == node.TAG
end

---@param value number
---@param domain? Domain|false
---@return Expr
function node.constant(value, domain)
  if not domain then return core.operand(value) end
  domain.tables[value] = domain.tables[value] or node.new("constant", nil, nil, nil, value, value, true, domain)
  return domain.tables[value]
end

---@class Table
---@field layer any
---@field low number
---@field high number
---@field whole boolean
---@field domain Domain|false
---@field tag? string for one that is read more than once

local table_count = 0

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
  table_count = table_count + 1
  return { layer = layer, low = low, high = high, whole = whole, domain = domain or false, tag = "t" .. table_count }
end

---@param index Expr
---@param values Table
---@return Expr
local function build_table_read(index, _, _, values)
  return node.new("at", index, nil, nil, values.low, values.high, values.whole, values.domain,
    { layer = values.layer, weight = 2, temporary = not values.tag })
end

---@param values Table
---@param index Expr from 0
---@return Expr
function node.read(values, index)
  if not values.tag then return build_table_read(index, nil, nil, values) end
  return node.intern(values.tag, build_table_read, index, nil, nil, values)
end

node.HERE = node.new("here", nil, nil, nil, 0, node.MAX_WHOLE - 1, true, domains.CELL)
node.ROW = node.new("row", nil, nil, nil, 0, node.MAX_WHOLE - 1, true, nil, { weight = math.huge })

return node
