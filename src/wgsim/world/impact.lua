-- world:impact: keeps things apart on a layer that says how crowded each hex is.
local cells = require("wgsim.world.cells")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local layers = require("wgsim.world.layers")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")

local MAX_RIPPLE, BANNED = 97, 99
local TAKE_OPTIONS = {
  count = "number", radius = true, rng = "userdata", unless = true, crowd = "boolean", in_order = "boolean",
}

---@class Impact
---@field _world World
---@field _overlap string
local Impact = {}

local meta = {
  __index = function(_, key)
    return Impact[key] or errors.raise("an impact has no method %s.%s", record.show(key), suggest(key, Impact))
  end,
  __metatable = false,
}

---@param value any
---@param what string
---@return string
local function ripple_byte(value, what)
  if type(value) ~= "number" or value < 0 or value ~= value then
    errors.raise("%s must be a number of 0 or more, not %s", what, record.show(value))
  end
  return string.char(math.floor(math.min(value, MAX_RIPPLE)))
end

local overlaps = setmetatable({}, { __mode = "k" })

---@param rule fun(larger: integer): number
---@return string
local function overlap_table(rule)
  if not overlaps[rule] then
    local bytes = {}
    for larger = 0, MAX_RIPPLE do bytes[larger + 1] = ripple_byte(rule(larger), "the result of an overlap") end
    overlaps[rule] = table.concat(bytes)
  end
  return overlaps[rule]
end

---@param larger integer
---@return integer
local function usual_overlap(larger)
  return math.min(50, larger + 2)
end

---@param cell integer
---@param radius integer|integer[] or the value at each distance
function Impact:stamp(cell, radius)
  local ripple
  if type(radius) == "table" then
    local bytes = {}
    for distance = 1, #radius do bytes[distance] = ripple_byte(radius[distance], "each value of a ripple") end
    radius, ripple = #bytes, table.concat(bytes)
  end
  core.impact_stamp(self._world._grid, self.layer._layer, self._overlap, cell, radius, ripple)
end

---@param cell integer
---@param radius integer
function Impact:ban(cell, radius)
  core.impact_ban(self._world._grid, self.layer._layer, self._overlap, cell, radius)
end

---@param from Cells|Cells[]
---@param options table as in TAKE_OPTIONS
---@return Cells
function Impact:take(from, options)
  options_of("take", options, TAKE_OPTIONS)
  local world, lists, unless = self._world, {}, options.unless
  ---@type any[]
  local offered = (cells.is(from) or type(from) ~= "table") and { from } or from
  for index, list in ipairs(offered) do
    if not cells.is(list) then
      errors.raise("take needs a cell list, or an array of them, not %s", record.show(list))
    end
    lists[index] = cells.listed(list)
  end
  if unless and not (node.is(unless) and unless._op == "load") then errors.raise("`unless` must be a stored layer") end
  local radii = type(options.radius) == "table" and options.radius or { options.radius or 0 }
  if not options.rng and (#radii > 1 or not options.in_order) then
    errors.raise("take needs an `rng`, unless it is `in_order` with one radius")
  end
  local count = math.max(0, math.min(options.count or math.huge, world.cell_count))
  return cells.new(world, core.impact_take(world._grid, self.layer._layer, self._overlap, lists, count, radii,
    unless and unless._layer, options.rng, not options.in_order, options.crowd))
end

---@param world World
---@param layer? Expr|string a nameless one if left out
---@param overlap? fun(larger: integer): number
---@return Impact
return function(world, layer, overlap)
  layer = layer and layers.writable(world, layer) or layers.new(world, 0, BANNED, true)
  if layer._low ~= 0 or layer._high ~= BANNED or layer._domain or not layer._whole then
    errors.raise("an impact layer holds integers from 0 to %d", BANNED)
  end
  return setmetatable({ layer = layer, _world = world, _overlap = overlap_table(overlap or usual_overlap) }, meta)
end
