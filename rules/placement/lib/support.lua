-- What starts and city states share: measuring their first two rings, and adding hills and food.
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local values = require "placement.lib.values"

local support = {}

---@param world World
---@param ring Cells
---@param field "inner"|"outer"|"early"
---@param place? integer the ring's number, for `early`
---@return number
function support.production(world, ring, field, place)
  return ring:sum(values.first_match(world, tuning.start_support.production, field, place))
end

---@param world World
---@return Expr
local function food_points(world) return values.first_match(world, tuning.start_support.food_points, 2) end

---@param world World
---@param rings Cells[]
---@param rows table[] limits by name, and `due`
---@return integer due of the first row whose limits are all above the site's figures
---@return integer natural how many plots give two food as they are
function support.food_due(world, rings, rows)
  local t, both = tuning.start_support, rings[1] .. rings[2]
  local points, two_food = world:_once(food_points), world:_once(world.matches, t.two_food)
  local inner, total = rings[1]:sum(points), both:sum(points)
  local inner_natural, natural = rings[1]:count(two_food), both:count(two_food)
  local function below(figure, limit) return not limit or figure < limit end
  for _, row in ipairs(rows) do
    if below(inner, row.inner) and below(total, row.total) and below(natural, row.natural)
      and below(inner_natural, row.inner_natural) then
      return row.due, natural
    end
  end
  return 0, natural
end

---Changes the first of the hexes that fits and is empty.
---@param world World
---@param cells Cells
---@param on any a condition
---@param change table
---@return integer? cell
function support.change_one(world, cells, on, change)
  local chosen = cells:where(on):where(world._vacant):slice(1, 1)
  put.change(world, chosen, change)
  return chosen[1]
end

---@param world World
---@param ring Cells
---@return integer? cell
function support.add_hills(world, ring)
  return support.change_one(world, ring, tuning.start_support.hills.on, { plot = "hills", feature = "none" })
end

---@param world World
---@param rings Cells[]
---@param uses Use[]
---@param due integer
---@param limits integer[] the most that may be placed by the end of each ring
---@param oasis? { on: table, feature: string } may stand in for one of them
function support.add_food(world, rings, uses, due, limits, oasis)
  local placed = 0
  for ring, cells in ipairs(rings) do
    for cell in cells:each() do
      if placed >= math.min(due, limits[ring] or due) then break end
      if near.give(world, cell, uses) then
        placed = placed + 1
      elseif oasis and defined("feature", oasis.feature) and world:matches(oasis.on)[cell]
        and support.change_one(world, world:cells { cell }, oasis.on, oasis) then
        placed, oasis = placed + 1, nil
      end
    end
  end
end

return support
