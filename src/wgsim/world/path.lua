-- cells:path_to: the cheapest way from one set of hexes to another.
local cells = require("wgsim.world.cells")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local expr = require("wgsim.expr.expr")
local matches = require("wgsim.world.condition")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")

local path = {}

local OPTIONS = { cost = true, through = true, budget = "number" }
-- Expressions round to floats, and their known range does not.
local ROUNDING = 1 - 2 ^ -16

---@param from Cells
---@param to any a cell, or whatever `world:cells` takes
---@param options? table
---@return Cells way, number? cost
function path.path_to(from, to, options)
  options = options_of("path_to", options or {}, OPTIONS)
  if to == nil then errors.raise("path_to needs a cell or a list of cells to go to, not nil") end
  local world, cost = from._world, node.operand(options.cost or 1)
  local goals = cells.from(world, to == -1 and {} or type(to) == "number" and { to } or to)
  local least = cost._low > 0 and cost._low < math.huge and cost._low * (cost._whole and 1 or ROUNDING) or 0
  if options.through ~= nil then cost = expr.where(matches(world, options.through), cost, math.huge) end
  local way, total = core.path(world._space, cost, nil, cells.listed(from), cells.listed(goals), least,
    options.budget or math.huge)
  return way, #way > 0 and (math.tointeger(total) or total) or nil
end

return path
