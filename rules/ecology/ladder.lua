-- The soil tiles in order of green level, which land climbs and descends one rung at a time.
local ladder = {}

---@return table[] tiles driest first
function ladder.rungs()
  local rungs = {}
  for _, tile in ipairs(rules.tile) do rungs[#rungs + 1] = tile.ground == "soil" and tile or nil end
  table.sort(rungs, function(a, b) return a.green < b.green end)
  for rung = 2, #rungs do
    local tile, drier = rungs[rung], rungs[rung - 1]
    if not tile.above or rung > 2 and tile.above <= drier.above then
      fail(('tile "%s" is greener than "%s", so it needs a higher `above`'):format(tile.name, drier.name))
    end
  end
  return rungs
end

---@param tile table
---@param steps integer towards the green end if positive
---@return table tile the same one unless it is soil
function ladder.climb(tile, steps)
  local rungs = tile.ground == "soil" and ladder.rungs() or {}
  for rung, soil in ipairs(rungs) do
    if soil == tile then return rungs[clamp(rung + steps, 1, #rungs)] end
  end
  return tile
end

---@param tile table
---@return number level at or below which it steps down
function ladder.floor(tile)
  return ladder.climb(tile, -1) ~= tile and tile.above or -math.huge
end

---@param tile table
---@return number level above which it steps up
function ladder.ceiling(tile)
  local greener = ladder.climb(tile, 1)
  return greener ~= tile and greener.above or math.huge
end

return ladder
