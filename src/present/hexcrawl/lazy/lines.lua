-- The coasts, borders, rivers and ways in one hex, as paths for each pen.
local ground = require "hexcrawl.lazy.ground"
local hexes = require "hexcrawl.lazy.hexes"

local lines = {}

local GREAT_RIVER = 600
local ASIDE = 0.16 -- of a side: rivers keep off its middle, so that a road along one does not hide it

---@alias AddLine fun(pen: string, path: string)

---@param crawl Crawl
---@param spot PageHex
---@param add AddLine
function lines.edges(crawl, spot, add)
  local cell = spot.cell
  for side = 1, 3 do
    local other = hexes.beside(crawl.world, cell, side)
    if other and crawl.grounds[cell].water ~= crawl.grounds[other].water then
      add("coast", hexes.side(spot, side))
    elseif other and not crawl.grounds[cell].water and crawl.owners[cell] ~= crawl.owners[other] then
      add("border", hexes.side(spot, side))
    end
  end
end

---@param flux integer
---@return string pen
local function river_pen(flux)
  return flux < ground.LEAST_RIVER and "stream" or flux < GREAT_RIVER and "river" or "great_river"
end

---@param crawl Crawl
---@param spot PageHex
---@param add AddLine
function lines.rivers(crawl, spot, add)
  local world, cell = crawl.world, spot.cell
  local flux = world.river[cell]
  if flux == 0 or crawl.grounds[cell].water then return end
  ---@param side integer
  ---@return string point the same from the hex on either side
  local function crossing(side) return hexes.on_side(spot, side, side <= 3 and 0.5 + ASIDE or 0.5 - ASIDE) end
  local downstream, middle = world.downstream[cell], hexes.point(spot.x - spot.width / 20, spot.y + spot.width / 16)
  local out = hexes.side_to(world, cell, downstream >= 0 and downstream or nil)
  local finish, is_fed = out and crossing(out) or middle, false
  for side = 1, 6 do
    local other = hexes.beside(world, cell, side)
    if other and world.downstream[other] == cell and (world.river[other] > 0 or crawl.grounds[other].water) then
      local inflow = crawl.grounds[other].water and flux or world.river[other]
      add(river_pen(inflow), ("M%sQ%s %s"):format(crossing(side), middle, finish))
      is_fed = true
    end
  end
  if not is_fed then add(river_pen(flux), ("M%sL%s"):format(middle, finish)) end
end

---@param crawl Crawl
---@param spot PageHex
---@param add AddLine
function lines.ways(crawl, spot, add)
  local middle, all = hexes.point(spot.x, spot.y), crawl.ways.sides
  for pen, by_cell in pairs(all) do
    local ends = {}
    for side in pairs(by_cell[spot.cell] or {}) do ends[#ends + 1] = hexes.on_side(spot, side, 0.5) end
    -- A bend would miss a symbol in the middle, or a track that joins there.
    local is_met = crawl.shown[spot.cell] or all.road[spot.cell] and all.track[spot.cell]
    if #ends == 2 and not is_met then
      add(pen, ("M%sQ%s %s"):format(ends[1], middle, ends[2]))
    else
      for _, point in ipairs(ends) do add(pen, ("M%sL%s"):format(point, middle)) end
    end
  end
end

return lines
