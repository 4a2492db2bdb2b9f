-- Which ids meet: who took how much from whom, and who borders whom.
local core = require("wgsim.core")
local evaluate = require("wgsim.expr.evaluate")
local node = require("wgsim.expr.node")

local id_pairs = {}

---@param list Cells
---@param from Expr
---@param to Expr
---@return any cells where they differ
---@return any firsts
---@return any seconds
local function differences(list, from, to)
  local world, differing = list._world, list:where(from:ne(to))
  local firsts = core.layer(#differing, -core.max_cells, core.max_cells)
  local seconds = firsts:clone()
  evaluate.run(world, node.apply("pair", from, to), differing, firsts, seconds)
  return differing, firsts, seconds
end

---@param list Cells
---@param before Expr|integer
---@param after Expr|integer
---@return table[]
function id_pairs.transfers(list, before, after)
  local found, firsts, seconds = differences(list, node.operand(before), node.operand(after))
  return core.count_pairs(found, firsts, seconds, "hexes")
end

---@param list Cells
---@param ids Expr
---@return table[]
function id_pairs.borders(list, ids)
  ids = node.operand(ids)
  local edge = list:where(ids:disk_min(1):ne(ids:disk_max(1)))
  local found, firsts, seconds = differences(edge, ids, ids:neighbor(0))
  for direction = 1, 5 do
    local more, froms, tos = differences(edge, ids, ids:neighbor(direction))
    found, firsts, seconds = found .. more, core.concat(firsts, froms), core.concat(seconds, tos)
  end
  return core.count_pairs(found, firsts, seconds, "sides")
end

return id_pairs
