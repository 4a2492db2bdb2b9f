-- The plan of a world: a few plates of unequal size, with an ocean wherever two meet.
local plates = {}

local TRIES = 4 -- places drawn for each plate, of which the loneliest is taken
local SLANT, HEAD_START = 0.45, 0.13

---@param rng Rng
---@param others { u: number, v: number }[]
---@return { u: number, v: number }
local function lonely_place(rng, others)
  local best, most_room = nil, -1
  for _ = 1, TRIES do
    local u, v, room = rng:number(0.14, 0.86), rng:number(0.2, 0.8), math.huge
    for _, other in ipairs(others) do
      room = math.min(room, (u - other.u) * (u - other.u) + (v - other.v) * (v - other.v))
    end
    if room > most_room then best, most_room = { u = u, v = v }, room end
  end
  return best --[[@as table]]
end

---About how far each hex lies from the edge of its plate, as a share of the map.
---@param world World
---@param dx Expr
---@param dy Expr
---@return Expr
function plates.margin(world, dx, dy)
  local t, rng, centres = tuning.continents, world:rng("plates", 0), {}
  local v = world.v + dy * 2
  local u = world.u + dx * 1.5 + (v - 0.5) * rng:number(-SLANT, SLANT)
  local nearest, second ---@type Expr, Expr
  for index = 1, rng:integer(math.max(t.fewest_plates, 2), math.max(t.fewest_plates, t.most_plates, 2)) do
    local centre = lonely_place(rng, centres)
    local east, south = u - centre.u, v - centre.v
    local distance = (east * east + south * south):sqrt() - rng:number(0, HEAD_START)
    centres[index] = centre
    if nearest then second = second and second:min(nearest:max(distance)) or nearest:max(distance) end
    nearest = nearest and nearest:min(distance) or distance
  end
  return (second - nearest) / 2
end

return plates
