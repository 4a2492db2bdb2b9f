-- The soil tiles in order of green level, which land climbs and descends one rung at a time.
local ladder = {}

local rungs, rung_of

---@return table[] tiles driest first
function ladder.rungs()
  if rungs then return rungs end
  rungs, rung_of = {}, {}
  for _, tile in ipairs(rules.tile) do
    if tile.ground == "soil" then rungs[#rungs + 1] = tile end
  end
  table.sort(rungs, function(a, b) return a.green < b.green end)
  for rung, tile in ipairs(rungs) do rung_of[tile.name] = rung end
  return rungs
end

---@param tile table
---@param steps integer towards the green end if positive
---@return table tile the same one unless it is soil
function ladder.climb(tile, steps)
  local tiles = ladder.rungs()
  local rung = rung_of[tile.name]
  return rung and tiles[clamp(rung + steps, 1, #tiles)] or tile
end

---@param tile table
---@param target integer a rung
---@return table tile
function ladder.approach(tile, target)
  ladder.rungs()
  return ladder.climb(tile, clamp(target - (rung_of[tile.name] or target), -1, 1))
end

---@param level Expr
---@return Expr rung the one that soil at this level heads for
function ladder.target(level)
  local tiles, target = ladder.rungs(), nil
  for rung = 2, #tiles do
    local above = tiles[rung].above
    if not above or above <= (rung > 2 and tiles[rung - 1].above or -math.huge) then
      fail(('tile "%s" is greener than "%s", so it needs a higher `above`')
        :format(tiles[rung].name, tiles[rung - 1].name))
    end
    target = level:gt(above) + (target or 1)
  end
  return target or level:round():clamp(1, 1)
end

return ladder
