-- Layers that hold the ids of a list's entries, and the fields of those entries as expressions.
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local ids = {}

---The name of the list, for nodes and for core layers.
local lists = setmetatable({}, { __mode = "k" })

-- These give one of their operands' values, so ids stay ids.
local CHOOSERS = { same = { "_a" }, select = { "_b", "_c" }, min = { "_a", "_b" }, max = { "_a", "_b" } }
local READERS = { load = true, at = true, around_min = true, around_max = true }

---@param layer Expr
---@param list? string
---@return Expr layer
function ids.tie(layer, list)
  lists[layer._layer or layer] = list
  return layer
end

---@param expr Expr
---@return string? list whose ids it gives
function ids.list_of(expr)
  if lists[expr] then return lists[expr] end
  if READERS[expr._op] then
    local source = expr._extra and expr._extra.source
    return lists[expr._layer] or node.is(source) and ids.list_of(source) or nil
  end
  for _, operand in ipairs(CHOOSERS[expr._op] or {}) do
    local list = ids.list_of(expr[operand])
    if list then return list end
  end
end

---@param expr Expr
---@return boolean
function ids.is_field(expr)
  local source = expr._op == "at" and expr._extra and expr._extra.source
  return source and not node.is(source) or false
end

---@param expr Expr of ids
---@param name string
---@return Expr
function ids.field(expr, name)
  if type(name) ~= "string" then errors.raise("a field's name is text, not %s", record.show(name)) end
  local list, private = ids.list_of(expr), expr._world._private
  local key = list .. "." .. name
  private.fields = private.fields or {}
  private.fields[key] = private.fields[key] or { list = list, field = name }
  return node.intern("." .. key, function()
    return node.new("at", expr, nil, nil, nil, nil, false, nil,
      { extra = { source = private.fields[key] }, weight = 2 })
  end, expr)
end

return ids
