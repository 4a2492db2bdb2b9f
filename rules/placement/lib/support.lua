-- What starts and city states share: measuring two rings, and adding hills and food.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local near = require "placement.lib.near"

local support = {}

---@param rings Spot[][]
---@return { inner: number, outer: number, early: number }
function support.production(rings)
  local score, rows = { inner = 0, outer = 0, early = 0 }, tuning.start_support.production
  for ring, field in ipairs { "inner", "outer" } do
    for _, spot in ipairs(rings[ring]) do
      for _, row in ipairs(rows) do
        if ground.is(row.on, spot.ground) then
          score[field], score.early = score[field] + row[field], score.early + row.early[ring]
          break
        end
      end
    end
  end
  return score
end

---@param rings Spot[][]
---@return { inner: number, total: number, natural: integer, inner_natural: integer }
function support.food(rings)
  local t, total, natural, score = tuning.start_support, 0, 0, {}
  for ring = 1, 2 do
    for _, spot in ipairs(rings[ring]) do
      for _, row in ipairs(t.food_points) do
        if ground.is(row[1], spot.ground) then
          total = total + row[2]
          break
        end
      end
      if ground.is(t.two_food, spot.ground) then natural = natural + 1 end
    end
    if ring == 1 then score.inner, score.inner_natural = total, natural end
  end
  score.total, score.natural = total, natural
  return score
end

---@param world World
---@param ring Spot[]
---@return boolean added
function support.add_hills(world, ring)
  local spot = near.find(world, ring, tuning.start_support.hills.on)
  if spot then ground.reshape(spot, { plot = "hills", feature = "none" }) end
  return spot ~= nil
end

---@param world World
---@param rings Spot[][]
---@param due integer
---@param limits integer[] the most that may be placed by the end of each ring
---@param oasis? { on: table, feature: string } may stand in for one of them
function support.add_food(world, rings, due, limits, oasis)
  if due == 0 then return end
  local uses, placed = choose.uses("food"), 0
  for ring, spots in ipairs(rings) do
    for _, spot in ipairs(spots) do
      if placed >= math.min(due, limits[ring] or due) then break end
      spot.ground = ground.at(spot.cell) -- an oasis may have watered it
      if near.fill(world, spot, uses) then
        placed = placed + 1
      elseif oasis and rules.feature[oasis.feature] and near.find(world, { spot }, oasis.on) then
        ground.reshape(spot, { feature = oasis.feature })
        placed, oasis = placed + 1, nil
      end
    end
  end
end

return support
