-- Conditions: tables that say which hexes, turned into masks.
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local expr = require("wgsim.expr.expr")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local type = require("wgsim.core").type

local TESTS = { min = "ge", max = "le", except = "ne" }

---@param layer Expr
---@param wanted any
---@return Expr
local function test(layer, wanted)
  if type(wanted) ~= "table" or node.is(wanted) or record.entries[wanted] or stable.is_list(wanted) then
    return layer:is(wanted)
  end
  local mask = (wanted[1] ~= nil or next(wanted) == nil) and layer:is(wanted) or nil
  for key, value in stable.pairs(wanted) do
    if not math.type(key) then
      if not TESTS[key] then errors.raise('a condition has no test "%s".%s', key, suggest(key, TESTS)) end
      local part = layer[TESTS[key]](layer, value)
      mask = mask and mask & part or part
    end
  end
  return mask --[[@as Expr]]
end

---@type fun(world: World, condition: any): Expr
local matches

---@param here Expr the world's, which keeps the result
---@param condition any a condition, a list of them, a function or a mask
---@return Expr
local function build(here, condition)
  local world = here._world --[[@as World]]
  if type(condition) == "function" then
    world._private.functions_asked = world._private.functions_asked + 1
    local result = condition(world)
    if type(result) == "table" or type(result) == "function" then return matches(world, result) end
    errors.raise_at(errors.place_of(condition), ("this function returns %s. It must return a mask, such as "
      .. "world.height:gt(40) or world.biome:is(NAME)"):format(record.show(result)))
  end
  if type(condition) ~= "table" or node.is(condition) then return expr.mask(condition) end
  local any, all
  for key, wanted in stable.pairs(condition) do
    if math.type(key) then
      local part = matches(world, wanted)
      any = any and any | part or part
    else
      local layer = world[key]
      if not node.is(layer) then errors.raise('a condition tests layers, and "%s" is not one', key) end
      local part = test(layer, wanted)
      all = all and all & part or part
    end
  end
  return any and all and any & all or any or all or world.here:ge(0)
end

local build_once = node.remembered(build)

function matches(world, condition)
  if getmetatable(condition) == node.TAG and condition._domain == domains.MASK then return condition end
  return (type(condition) == "function" and build or build_once)(world.here, condition)
end

return matches
