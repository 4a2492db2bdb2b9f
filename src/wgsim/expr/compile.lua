-- Turns an expression into a program for the core.
local core = require("wgsim.core")

---@class Plan
---@field shape Shape
---@field program any
---@field inputs any[] the layers that the program reads
---@field sources { expr: Expr, slot: integer, radius: integer? }[]|false inputs to compute before each run

---@param root Expr one result, or several joined by "pair" nodes
---@param shape Shape
---@return Plan
return function(root, shape)
  local results, sources = {}, nil
  while root._op == "pair" do
    table.insert(results, 1, root._b)
    root = root._a --[[@as Expr]]
  end
  table.insert(results, 1, root)
  local program, inputs = core.compile(results, shape)
  for slot = 1, #inputs do
    if type(inputs[slot]) == "table" then
      sources = sources or {}
      sources[#sources + 1] = { expr = inputs[slot], slot = slot, radius = program:radius(slot) }
    end
  end
  return { shape = shape, program = program, inputs = inputs, sources = sources or false }
end
