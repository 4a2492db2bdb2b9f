-- Cell lists are made in C: see src/bind/list.c. This adds their rarer methods, and the wording of their errors.
local conditions = require("wgsim.rules.conditions")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local matches = require("wgsim.world.condition")
local nearby = require("wgsim.expr.nearby")
local options_of = require("wgsim.util.options")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")
local upkeep = require("wgsim.world.upkeep")

local cells = {}

---@class Cells
---@field _world World
---@field _is_whole_map boolean
local Cells = core.list_methods

local meta, hooks = core.list_metatable, core.hooks
meta.__metatable, meta.__name = "cells", "table"

---@param world World
---@param raw any a core list, or nil for every cell
---@return Cells
function cells.new(world, raw)
  return core.cells(world._space, raw)
end

---@param list Cells
---@return Cells list with its cells written out, as the core's searches need them
function cells.listed(list)
  return list._is_whole_map and list:slice(1) or list
end

---@param value any
---@return boolean
function cells.is(value)
  return getmetatable(value) == "cells"
end

---@param world World
---@param what any a cell list, an array of cells, a mask or a condition
---@return Cells
function cells.from(world, what)
  if type(what) == "table" and (type(what[1]) == "number" or next(what) == nil and not conditions.is_marked(what)) then
    return core.cells(world._space, what)
  end
  return getmetatable(what) == "cells" and what or world.all:where(what)
end

hooks.matches = matches

---@param all Cells
---@param mask Expr
---@return Cells
function hooks.kept_cells(all, mask)
  local world = all._world
  return mask._world == world and upkeep.cells(world, mask) or core.filter(world._space, mask)
end

---@param nearest integer
---@param farthest? integer
---@return Cells
function Cells:within(nearest, farthest)
  local world = self._world
  farthest = nearby.steps("a distance", farthest or nearest)
  local from = not self._is_whole_map and self or nil
  return cells.new(world, (core.within(from, world._grid, nearby.steps("a distance", nearest), farthest)))
end

-- These methods load from their own modules, which require this one.
for name, module in pairs { path_to = "path", transfers = "id_pairs", borders = "id_pairs" } do
  Cells[name] = function(...)
    Cells[name] = require("wgsim.world." .. module)[name]
    return Cells[name](...)
  end
end

local CONTEST_OPTIONS = {
  bid = { at = true, by = true, set = "table" }, settle = { against = true, apart = "number" },
  contest = { at = true, by = true, set = "table", against = true, apart = "number" },
}

---@param method string
---@param options any
function hooks.refuse_contest(method, options)
  options_of(method, options, CONTEST_OPTIONS[method])
end

---@param key any
function hooks.list_method(key)
  local known = {}
  for name, method in pairs(Cells) do known[name] = type(method) == "function" or nil end
  errors.raise("a cell list has no method %s.%s", record.show(key), suggest(key, known))
end

function meta.__newindex() errors.raise("a cell list is fixed once made") end
function meta.__pairs(list) return ipairs(list) end
function meta.__tostring(list) return ("%d cells"):format(#list) end

return cells
