-- Towns by size, and the ruins of cities. The largest get room first.

local LOOKS = {
  ruin = { symbol = "ruin", color = "#e4dac4", size = 0.45, legend = "Ruined city" },
  town = { symbol = "dot", color = "#f6efdc", size = 0.36, legend = "Town" },
  city = { symbol = "ring", color = "#f6efdc", size = 0.58, legend = "City" },
  great_city = { symbol = "tower", color = "#f6efdc", size = 0.85, legend = "Great city" },
}
local RANKS = { ruin = 0, town = 100, city = 200, great_city = 300 }
local RUIN_TURNS = 500 -- or else a long history would be covered in ruins

define.mark "towns" {
  views = { "empires", "faiths", "trade", "terrain" }, list = "towns", symbol = "dot", size = 0.5, min_pixels = 9,
  lingers = RUIN_TURNS,
  style = function(town)
    local rank = town.rank
    if not LOOKS[rank] or town.abandoned and (town.peak or 0) < tuning.towns.city then return false end
    local look = LOOKS[rank]
    return {
      symbol = look.symbol, color = look.color, size = look.size, legend = look.legend,
      rank = RANKS[rank] - town.id / 1e6, label = rank ~= "ruin" and town.name or nil,
    }
  end,
}
