-- Gives every start a castle of the same size, and as many villages, at about the same distances.
-- Wesnoth's maps do not wrap, so nothing here crosses the seam.

local NEAREST, FARTHEST = 3, 16 -- steps from a keep to its villages
-- What counts against a hex as a village, in steps off the wanted distance.
local OVERSEAS, AFLOAT, CROWDED = 3, 5, 4

---@param world World
---@param cell integer
---@return integer[]
local function neighbors(world, cell)
  local found, x = {}, cell % world.columns
  for _, other in ipairs(world:neighbors(cell)) do
    if math.abs(other % world.columns - x) <= 1 then found[#found + 1] = other end
  end
  return found
end

---@alias Ground { cell: integer, steps: integer, penalty: number }

---@param world World
---@return Ground[][] lands for each side, the hexes that are nearer to its keep than to any other
local function lands_of(world)
  local lands, sides, steps, queue = {}, {}, {}, {}
  for side, start in ipairs(world.starts) do
    lands[side], sides[start.cell], steps[start.cell], queue[side] = {}, side, 0, start.cell
  end
  for _, cell in ipairs(queue) do
    local side = sides[cell]
    if side and steps[cell] > 0 then
      local at_home = world.landmass[cell] == world.landmass[world.starts[side].cell]
      local penalty = at_home and 0 or world.surface[cell].land and OVERSEAS or AFLOAT
      table.insert(lands[side], { cell = cell, steps = steps[cell], penalty = penalty })
    end
    for _, other in ipairs(steps[cell] < FARTHEST and neighbors(world, cell) or {}) do
      if not steps[other] then
        sides[other], steps[other], queue[#queue + 1] = side, steps[cell] + 1, other
      elseif steps[other] > steps[cell] and sides[other] ~= side then
        sides[other] = false
      end
    end
  end
  return lands
end

---@param lands Ground[][]
---@param suits fun(ground: Ground): boolean
---@return Ground[][] lands, integer least how many the poorest side has
local function narrowed(lands, suits)
  local kept, least = {}, nil
  for side, land in ipairs(lands) do
    kept[side] = {}
    for _, ground in ipairs(land) do kept[side][#kept[side] + 1] = suits(ground) and ground or nil end
    least = math.min(least or #kept[side], #kept[side])
  end
  return kept, least or 0
end

---@param world World
---@param land Ground[]
---@param count integer
---@param reach number steps to the last
---@param placed table<integer, string>
local function place_villages(world, land, count, reach, placed)
  local crowded, luck = {}, {}
  for index, ground in ipairs(land) do
    -- Hexes that pair under half a turn share a draw, which keeps a symmetric map so.
    luck[index] = world:rng("wesnoth_village", math.min(ground.cell, world.cell_count - 1 - ground.cell)):number()
  end
  for village = 0, count - 1 do
    local wanted, best, least = NEAREST + (reach - NEAREST) * village / count, nil, math.huge
    for index, ground in ipairs(land) do
      local cost = math.abs(ground.steps - wanted) + ground.penalty + (crowded[ground.cell] or 0) + luck[index]
      if cost < least and not placed[ground.cell] then best, least = ground.cell, cost end
    end
    placed[best] = "village"
    for _, cell in ipairs(world:disk(best, 2)) do crowded[cell] = CROWDED * (3 - world:distance(cell, best)) end
  end
end

---@param world World
---@return table<integer, string> placed "castle" or "village", by cell
---@return integer villages for each side
return function(world)
  local t, lands, placed = tuning.wesnoth, lands_of(world), {}
  local rings, castle_size = narrowed(lands, function(ground) return ground.steps == 1 end)
  for _, ring in ipairs(rings) do
    table.sort(ring, function(a, b) return a.penalty < b.penalty end)
    for index = 1, castle_size do placed[ring[index].cell] = "castle" end
  end
  local dry = world.surface.land & world.river:is(0) & ~world.plot.impassable
  local shallow = world.surface.water & world.coast_distance:is(-1) & world.feature:is("none")
  local open = world:snapshot(dry | shallow)
  local sites, most = narrowed(lands, function(ground) return ground.steps >= NEAREST and open[ground.cell] end)
  local share = world:count(world.surface.land) / math.max(#world.starts, 1)
  local count = math.min(math.max(round(share / math.max(t.land_per_village, 1)), 1), math.floor(t.most_villages), most)
  local reach = clamp(math.sqrt(share / 2), NEAREST, FARTHEST)
  for _, land in ipairs(sites) do place_villages(world, land, count, reach, placed) end
  return placed, count
end
