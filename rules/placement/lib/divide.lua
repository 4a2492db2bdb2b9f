-- Cuts an area into rectangles of about equal fertility.
local divide = {}

---@class Piece
---@field cells Cells
---@field fertility number
---@field west integer
---@field north integer
---@field width integer
---@field height integer
---@field landmass? integer

---@class Lines the fertility of each row or column, without the barren ones at either end
---@field sums table<integer, number>
---@field first integer
---@field last integer
---@field total number

---@param sums table<integer, number>
---@param first integer
---@param last integer
---@return Lines
local function trim(sums, first, last)
  while first < last and (sums[first] or 0) == 0 do first = first + 1 end
  while last > first and (sums[last] or 0) == 0 do last = last - 1 end
  local total = 0
  for line = first, last do total = total + (sums[line] or 0) end
  return { sums = sums, first = first, last = last, total = total }
end

---@param parts integer
---@return { parts: integer, share: number }[] cuts each takes its share of what the earlier ones left
function divide.cuts(parts)
  local t = tuning.regions
  if parts % 3 == 0 then
    return { { parts = parts // 3, share = t.third }, { parts = parts // 3, share = t.rest_of_thirds } }
  end
  if parts % 2 == 0 then return { { parts = parts // 2, share = t.half } } end
  local first = parts // 2
  for _, pair in ipairs(t.odd_parts) do
    if pair[1] + pair[2] == parts then first = pair[1] end
  end
  return { { parts = first, share = first / (parts + t.odd_margin) } }
end

---@param lines Lines
---@param share number
---@return integer line the last of the first piece
local function sweep(lines, share)
  local running = 0
  for line = lines.first, lines.last - 2 do
    running = running + (lines.sums[line] or 0)
    if running >= lines.total * share then return line end
  end
  return lines.last - 1
end

---@param world World
---@param sums table<integer, number> by column
---@return integer column the one after the widest gap, so that an area across the seam is one rectangle
local function western_edge(world, sums)
  local west, widest, gap = 0, 0, 0
  for x = 0, world.wrap and 2 * world.columns - 1 or -1 do
    if sums[x % world.columns] then
      if gap > widest then west, widest = x % world.columns, gap end
      gap = 0
    else
      gap = gap + 1
    end
  end
  return west
end

---@param world World
---@param cells Cells
---@param fertility Expr
---@param parts integer
---@return Piece[]
function divide.area(world, cells, fertility, parts)
  local origin = western_edge(world, cells:tally(world.x))
  local axes = { x = origin > 0 and (world.x - origin) % world.columns or world.x, y = world.y }
  local pieces = {}

  ---@param area Cells
  ---@param within table<string, { first: integer, last: integer }> the bounds of the area that it was cut from
  ---@return table<string, Lines>
  local function measure(area, within)
    return {
      x = trim(area:tally(axes.x, fertility), within.x.first, within.x.last),
      y = trim(area:tally(axes.y, fertility), within.y.first, within.y.last),
    }
  end

  ---@param area Cells
  ---@param within table<string, { first: integer, last: integer }>
  ---@param count integer
  local function split(area, within, count)
    local lines = measure(area, within)
    local width, height = lines.x.last - lines.x.first + 1, lines.y.last - lines.y.first + 1
    if count == 1 then
      pieces[#pieces + 1] = {
        cells = area, fertility = lines.x.total, width = width, height = height,
        west = (lines.x.first + origin) % world.columns, north = lines.y.first,
      }
      return
    end
    local axis = height > width and "y" or "x"
    for i, cut in ipairs(divide.cuts(count)) do
      if i > 1 then lines = measure(area, lines) end
      local sides = area:group(axes[axis]:gt(sweep(lines[axis], cut.share)))
      split(sides[0] or world:cells {}, lines, cut.parts)
      area, count = sides[1] or world:cells {}, count - cut.parts
    end
    split(area, lines, count)
  end

  split(cells, { x = { first = 0, last = world.columns - 1 }, y = { first = 0, last = world.rows - 1 } }, parts)
  return pieces
end

---@class Landmass
---@field id integer
---@field fertility number
---@field size integer
---@field players? integer

---Without `balance`: each player in turn goes where most fertility is left.
---@param masses Landmass[]
---@param players integer
---@param quota number
local function by_fertility(masses, players, quota)
  local function left(mass) return mass.fertility - mass.players * quota end
  while players > 0 do
    local best
    for _, mass in ipairs(masses) do
      if (mass.players > 0 or players > 1) and (not best or left(mass) > left(best)) then best = mass end
    end
    best = best or masses[1]
    local given = math.min(players, best.players == 0 and 2 or 1) -- nobody is left alone on a landmass
    best.players, players = best.players + given, players - given
  end
end

---With `balance`: as many landmasses as can each have two players or more, with about the same land for everyone.
---@param masses Landmass[] the largest first
---@param players integer
local function by_size(masses, players)
  for used = clamp(players // 2, 1, #masses), 1, -1 do
    local least, most = math.huge, 0
    for i, mass in ipairs(masses) do mass.players = i <= used and math.min(players, 2) or 0 end
    for _ = 2 * used + 1, players do
      local best = masses[1]
      for i = 2, used do
        if masses[i].size / (masses[i].players + 0.5) > best.size / (best.players + 0.5) then best = masses[i] end
      end
      best.players = best.players + 1
    end
    for i = 1, used do
      local each = masses[i].size / masses[i].players
      least, most = math.min(least, each), math.max(most, each)
    end
    if most <= least * tuning.fairness.land_share then return end
  end
end

---Shares the players among the landmasses.
---@param masses Landmass[]
---@param players integer
---@param settings table
---@return Landmass[]? masses with their `players`; nil when the whole map must be divided instead
function divide.hand_out(masses, players, settings)
  local t, kept, total, capacity = tuning.regions, {}, 0, 0
  local function larger(a, b) return a.size > b.size end
  if #t.players > 0 then
    if #t.players > #masses then
      fail(("tuning.regions.players names %d landmasses, but this map has %d that can hold a start")
        :format(#t.players, #masses), t)
    end
    table.sort(masses, larger)
    for i, count in ipairs(t.players) do kept[i], masses[i].players = masses[i], count end
    return kept
  end
  table.sort(masses, function(a, b) return a.fertility > b.fertility end)
  for i = 1, math.min(#masses, settings.regions == "largest" and 1 or players) do
    if i == 1 or masses[i].fertility >= t.least_landmass * masses[1].fertility then
      kept[i], total, masses[i].players = masses[i], total + masses[i].fertility, 0
    end
  end
  local quota = t.quota * total / players
  for _, mass in ipairs(kept) do capacity = capacity + (quota > 0 and mass.fertility // quota or 0) end
  if #kept ~= 1 and capacity < players then return nil end
  if settings.balance then
    table.sort(kept, larger)
    by_size(kept, players)
  else
    by_fertility(kept, players, quota)
  end
  return kept
end

return divide
