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

---@alias SideHex { cell: integer, steps: integer, penalty: number }

---@param world World
---@return SideHex[][] lands for each side, the hexes that are nearer to its keep than to any other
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
    if steps[cell] < FARTHEST then
      for _, other in ipairs(neighbors(world, cell)) do
        if not steps[other] then
          sides[other], steps[other], queue[#queue + 1] = side, steps[cell] + 1, other
        elseif steps[other] > steps[cell] and sides[other] ~= side then
          sides[other] = false
        end
      end
    end
  end
  return lands
end

---@param lands SideHex[][]
---@param suits fun(hex: SideHex): boolean
---@return SideHex[][] lands, integer least how many the poorest side has
local function narrowed(lands, suits)
  local kept, least = {}, nil
  for side, land in ipairs(lands) do
    kept[side] = {}
    for _, hex in ipairs(land) do kept[side][#kept[side] + 1] = suits(hex) and hex or nil end
    least = math.min(least or #kept[side], #kept[side])
  end
  return kept, least or 0
end

---@param world World
---@param land SideHex[]
---@param count integer
---@param reach number steps to the last
---@param placed table<integer, string>
local function place_villages(world, land, count, reach, placed)
  local crowded, luck = {}, {}
  for index, hex in ipairs(land) do luck[index] = world:rng("wesnoth_village", hex.cell):number() end
  for village = 0, count - 1 do
    local wanted, best, least = NEAREST + (reach - NEAREST) * village / count, -1, math.huge
    for index, hex in ipairs(land) do
      local cost = math.abs(hex.steps - wanted) + hex.penalty + (crowded[hex.cell] or 0) + luck[index]
      if cost < least and not placed[hex.cell] then best, least = hex.cell, cost end
    end
    placed[best] = "village"
    for _, cell in ipairs(world:disk(best, 2)) do crowded[cell] = CROWDED * (3 - world:distance(cell, best)) end
  end
end

---Of each pair of sides only one chooses, among the hexes that have an image.
---@param world World
---@param lands SideHex[][]
---@param twin fun(cell: integer): integer
---@return SideHex[][]
local function leading(world, lands, twin)
  local kept = {}
  for side, start in ipairs(world.starts) do kept[#kept + 1] = start.cell < twin(start.cell) and lands[side] or nil end
  return (narrowed(kept, function(hex) return twin(hex.cell) ~= hex.cell end))
end

---@param world World
---@param twin? fun(cell: integer): integer on a symmetric map
---@return table<integer, string> placed "castle" or "village", by cell
---@return integer villages for each side
return function(world, twin)
  local t, lands, placed = tuning.wesnoth, lands_of(world), {}
  if twin then lands = leading(world, lands, twin) end
  local rings, castle_size = narrowed(lands, function(hex) return hex.steps == 1 end)
  for _, ring in ipairs(rings) do
    table.sort(ring, function(a, b) return a.penalty < b.penalty end)
    for index = 1, castle_size do placed[ring[index].cell] = "castle" end
  end
  local dry = world.surface.land & world.river:is(0) & ~world.plot.impassable
  local shallow = world.surface.water & world.coast_distance:is(-1) & world.feature:is("none")
  local open = world:snapshot(dry | shallow)
  local sites, most = narrowed(lands, function(hex) return hex.steps >= NEAREST and open[hex.cell] end)
  local share = world:count(world.surface.land) / math.max(#world.starts, 1)
  local count = math.min(math.max(round(share / math.max(t.land_per_village, 1)), 1), math.floor(t.most_villages), most)
  local reach = clamp(math.sqrt(share / 2), NEAREST, FARTHEST)
  for _, land in ipairs(sites) do place_villages(world, land, count, reach, placed) end
  local images = {}
  if twin then
    for cell, what in pairs(placed) do images[twin(cell)] = what end
  end
  for cell, what in pairs(images) do placed[cell] = what end
  return placed, count
end
