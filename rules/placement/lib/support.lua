-- What starts and city states share: measuring two rings, and adding hills and food.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local near = require "placement.lib.near"

local support = {}

---@param subject Ground
---@return { production: table?, food: number, natural: integer }
local function describe(subject)
  local t, facts = tuning.start_support, {}
  for _, row in ipairs(t.production) do
    facts.production = facts.production or ground.is(row.on, subject) and row or nil
  end
  for _, row in ipairs(t.food_points) do facts.food = facts.food or ground.is(row[1], subject) and row[2] or nil end
  facts.food, facts.natural = facts.food or 0, ground.is(t.two_food, subject) and 1 or 0
  subject.support = facts
  return facts
end

---@param rings Hex[][]
---@return { inner: number, outer: number, early: number }
function support.production(rings)
  local score = { inner = 0, outer = 0, early = 0 }
  for ring, field in ipairs { "inner", "outer" } do
    for _, spot in ipairs(rings[ring]) do
      local row = (spot.ground.support or describe(spot.ground)).production
      if row then score[field], score.early = score[field] + row[field], score.early + row.early[ring] end
    end
  end
  return score
end

---@param rings Hex[][]
---@return { inner: number, total: number, natural: integer, inner_natural: integer }
function support.food(rings)
  local total, natural, score = 0, 0, {}
  for ring = 1, 2 do
    for _, spot in ipairs(rings[ring]) do
      local facts = spot.ground.support or describe(spot.ground)
      total, natural = total + facts.food, natural + facts.natural
    end
    if ring == 1 then score.inner, score.inner_natural = total, natural end
  end
  score.total, score.natural = total, natural
  return score
end

---@param world World
---@param ring Hex[]
---@return boolean added
function support.add_hills(world, ring)
  local spot = near.find(world, ring, tuning.start_support.hills.on)
  if spot then ground.reshape(spot, { plot = "hills", feature = "none" }) end
  return spot ~= nil
end

---@param world World
---@param rings Hex[][]
---@param due integer
---@param limits integer[] the most that may be placed by the end of each ring
---@param oasis? { on: table, feature: string } may stand in for one of them
function support.add_food(world, rings, due, limits, oasis)
  if due == 0 then return end
  local uses, placed = choose.uses("food"), 0
  for ring, spots in ipairs(rings) do
    for _, spot in ipairs(spots) do
      if placed >= math.min(due, limits[ring] or due) then break end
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
