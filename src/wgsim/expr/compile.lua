-- Turns an expression into a program for the core.
local core = require("wgsim.core")
local errors = require("wgsim.errors")

---@class Plan
---@field shape Shape
---@field program any
---@field layers any[] what the program reads, then one place for each result
---@field inputs integer how many of those it reads
---@field sources { expr: Expr, slot: integer }[] expressions to compute for the whole map first
---@field distant table<any, boolean> layers that it reads in other hexes

local OPS, NO_EXTRA = core.ops, {}

---@class Compiler
---@field plan Plan
---@field code number[]
---@field expanded table<Expr, Expr>
---@field uses table<Expr, integer>
---@field registers table<Expr, integer>
---@field slots table<any, integer>
---@field free integer[]
---@field next_register integer
local Compiler = {}
Compiler.__index = Compiler

---@param expr Expr
---@return Expr
function Compiler:resolve(expr)
  while true do
    if expr._op == "same" then
      expr = expr._a --[[@as Expr]]
    elseif expr._op == "deferred" then
      self.expanded[expr] = self.expanded[expr] or expr._extra.build(self.plan.shape, expr._a, expr._b)
      expr = self.expanded[expr]
    else
      return expr
    end
  end
end

---@param expr Expr
function Compiler:count_uses(expr)
  expr = self:resolve(expr)
  local uses = self.uses[expr]
  self.uses[expr] = (uses or 0) + 1
  if uses or not expr._a then return end
  self:count_uses(expr._a --[[@as Expr]])
  if expr._b then self:count_uses(expr._b --[[@as Expr]]) end
  if expr._c then self:count_uses(expr._c --[[@as Expr]]) end
end

---@param expr Expr
---@return integer slot from 0
function Compiler:slot(expr)
  local plan, key = self.plan, expr._layer or expr._extra and expr._extra.source
  if not key then return 0 end
  if not self.slots[key] then
    plan.inputs = plan.inputs + 1
    self.slots[key], plan.layers[plan.inputs] = plan.inputs, expr._layer
    if not expr._layer then table.insert(plan.sources, { expr = key, slot = plan.inputs }) end
  end
  if expr._op ~= "load" then plan.distant[key] = true end
  return self.slots[key] - 1
end

---@return integer
function Compiler:take_register()
  local register = table.remove(self.free)
  if register then return register end
  if self.next_register == core.registers then
    errors.raise("the expression is too complex: store a part of it with world:snapshot")
  end
  self.next_register = self.next_register + 1
  return self.next_register - 1
end

---@param expr Expr
---@param register integer
function Compiler:release(expr, register)
  self.uses[expr] = self.uses[expr] - 1
  if self.uses[expr] == 0 or expr._op == "constant" then self.free[#self.free + 1] = register end
end

---@param ... number the instruction's fields
function Compiler:write(...)
  local code, at = self.code, #self.code
  code[at + 1], code[at + 2], code[at + 3], code[at + 4], code[at + 5], code[at + 6], code[at + 7], code[at + 8],
    code[at + 9], code[at + 10] = ...
end

---The deepest operand goes first, so that a long chain holds few registers.
---@param expr Expr resolved
---@return integer register
function Compiler:emit(expr)
  if self.registers[expr] then return self.registers[expr] end
  local a, b, c = expr._a and self:resolve(expr._a), expr._b and self:resolve(expr._b), expr._c and self:resolve(expr._c)
  local x, y, z
  if c and b and a and c._depth > b._depth and c._depth > a._depth then z = self:emit(c) end
  if b and a and b._depth > a._depth then y = self:emit(b) end
  x, y, z = a and self:emit(a) or 0, y or b and self:emit(b) or 0, z or c and self:emit(c) or 0
  local result, extra, constant = self:take_register(), expr._extra or NO_EXTRA, expr._op == "constant"
  self:write(OPS[expr._op], result, x, y, z, self:slot(expr), extra.first or 0, extra.last or 0,
    constant and expr._low or extra.value or 0, extra.key or 0)
  if a then self:release(a, x) end
  if b then self:release(b, y) end
  if c then self:release(c, z) end
  -- A constant is cheaper to make again than to keep.
  if not constant then self.registers[expr] = result end
  return result
end

---@param root Expr one result, or several joined by "pair" nodes
---@param shape Shape
---@return Plan
return function(root, shape)
  local plan = { shape = shape, layers = {}, inputs = 0, sources = {}, distant = {} }
  local compiler = setmetatable({
    plan = plan, code = {}, expanded = {}, uses = {}, registers = {}, slots = {}, free = {}, next_register = 0,
  }, Compiler)
  local results = {}
  while root._op == "pair" do
    table.insert(results, 1, root._b)
    root = root._a --[[@as Expr]]
  end
  table.insert(results, 1, root)
  for _, result in ipairs(results) do compiler:count_uses(result) end
  for index, result in ipairs(results) do results[index] = compiler:emit(compiler:resolve(result)) end
  -- Stores come last, so that every result is computed from the old values.
  for index, register in ipairs(results) do
    compiler:write(OPS.store, 0, register, 0, 0, plan.inputs + index - 1, 0, 0, 0, 0)
  end
  plan.program = core.program(compiler.code)
  return plan
end
