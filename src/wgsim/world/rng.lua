-- The methods of a random stream that work on Lua lists.
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")

---@class Rng
local Rng = core.rng_methods

---@generic T
---@param list T[]
---@return T?
function Rng:pick(list)
  if #list == 0 then return nil end
  return list[self:integer(1, #list)]
end

---@generic T
---@param list T[]
---@param weight_of? fun(item: T): number
---@return T? item, integer? place
function Rng:weighted(list, weight_of)
  local running, total = {}, 0
  for place = 1, #list do
    local item = list[place] --[[@as any]]
    local weight
    if weight_of then weight = weight_of(item) else weight = item.weight end
    if type(weight) ~= "number" or weight < 0 or weight ~= weight then
      errors.raise("the weight of item %d must be a number of 0 or more, not %s", place, record.show(weight))
    end
    total = total + weight
    running[place] = total
  end
  local drawn = self:number() * total
  for place = 1, #running do
    if drawn < running[place] then return list[place], place end
  end
end

return Rng
