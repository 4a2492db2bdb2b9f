-- When rulers are born and die. Ages are for a lifespan of 70, and are stretched for a people that has another.
local lives = {}

local USUAL_LIFESPAN, OLDEST = 70, 92
local OLD_AGE = { 42, 88 }     -- most deaths of old age lie midway
local CHILDBEARING = { 18, 42 }
local GROWN = { 22, 45 }       -- of a founder or a usurper
local ELECTED = { 36, 58 }

---@class Birth
---@field born integer
---@field parent integer? a ruler's id
---@field kin string? to the last ruler

---@param world World
---@param empire Empire
---@return number factor
local function stretch(world, empire)
  local culture = defined("family", "cultures") and world.cultures[empire.culture]
  return culture and culture.type and culture.type.lifespan / USUAL_LIFESPAN or 1
end

---@param world World
---@param empire Empire
---@param rng Rng
---@return Birth birth of one who is no ruler's child
function lives.stranger(world, empire, rng)
  local ages = empire.government and empire.government.succession == "election" and ELECTED or GROWN
  return { born = world.turn - round(rng:number(ages[1], ages[2]) * stretch(world, empire)) }
end

---The eldest child follows, however young. One who had none leaves a brother, a sister or a cousin.
---@param world World
---@param empire Empire
---@param ruler Ruler
---@param rng Rng
---@return Birth
function lives.heir(world, empire, ruler, rng)
  local years = stretch(world, empire)
  local born = ruler.born or ruler.began - round(GROWN[1] * years)
  local first = born + round((CHILDBEARING[1] + (CHILDBEARING[2] - CHILDBEARING[1]) * rng:number() ^ 1.5) * years)
  if first <= world.turn then return { born = first, parent = ruler.id, kin = "child" } end
  local parent, next_born = world.rulers[ruler.parent], born + math.ceil(rng:number(0.5, 6) * years)
  local is_possible = parent and parent.born and parent.ended and next_born <= parent.ended
    and next_born - parent.born <= (CHILDBEARING[2] + 6) * years
  if is_possible then return { born = next_born, parent = parent.id, kin = "sibling" } end
  return { born = lives.stranger(world, empire, rng).born, kin = "cousin" }
end

---@param world World
---@param empire Empire
---@param born integer
---@param rng Rng
---@return integer years that one who is crowned now will reign, unless overthrown
function lives.reign(world, empire, born, rng)
  local t, years = tuning.rulers, stretch(world, empire)
  local age = (world.turn - born) / years
  local old = (rng:number(OLD_AGE[1], OLD_AGE[2]) + rng:number(OLD_AGE[1], OLD_AGE[2])) / 2
  local left = math.min(math.max(old - age, rng:number(1, 9)), OLDEST - age)
  if t.accidents > 0 then left = math.min(left, -math.log(1 - rng:number()) / t.accidents) end
  if rng:chance(t.early_accidents) then left = math.min(left, rng:number(0.5, 2.4)) end
  return math.max(round(clamp(left, math.min(t.shortest_reign, t.longest_reign), t.longest_reign) * years), 1)
end

return lives
