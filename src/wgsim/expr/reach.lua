-- Finds which layers an expression reads, and how far from the hex that it is working on.
local node = require("wgsim.expr.node")

local FAR = math.huge
local AROUND = { around_sum = true, around_min = true, around_max = true }

---@param cell Expr
---@return number steps the farthest that it can lie from here
local function steps_to(cell)
  local op = cell._op
  if op == "here" or op == "constant" and cell._low < 0 then return 0 end
  if op == "neighbor" then return 1 end
  if op == "same" then return steps_to(cell._a --[[@as Expr]]) end
  if op == "select" then return math.max(steps_to(cell._b --[[@as Expr]]), steps_to(cell._c --[[@as Expr]])) end
  return FAR
end

---@param root Expr
---@return table<any, number>? radii by core layer, infinite for one that may be read anywhere; nil if the result can
---change while they all stay the same
return function(root)
  local radii, seen, steady = {}, {}, true

  ---@param expr Expr|false
  ---@param radius number at which its own value is read
  local function visit(expr, radius)
    if not expr or (seen[expr] or -1) >= radius then return end
    seen[expr] = radius
    local op, extra = expr._op, expr._extra
    -- A table of lookups has no `_extra`, and its keys are not cells.
    local further = AROUND[op] and extra and extra.last or op == "at" and (extra and steps_to(expr._a) or FAR) or 0
    local source = op ~= "load" and extra and extra.source
    if op == "random" or source and not node.is(source) then
      steady = false
    elseif source then
      visit(source, radius + further)
    elseif expr._layer then
      radii[expr._layer] = math.max(radii[expr._layer] or 0, radius + further)
    end
    visit(expr._a, radius)
    visit(expr._b, radius)
    visit(expr._c, radius)
  end

  visit(root, 0)
  return steady and radii or nil
end
