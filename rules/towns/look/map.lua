-- Towns by size. The largest get room first, and cities are named.

local LOOKS = {
  ruin = { symbol = "ruin", color = "#e4dac4", size = 0.45, legend = "Ruined city" },
  town = { symbol = "dot", color = "#f6efdc", size = 0.36, legend = "Town" },
  city = { symbol = "ring", color = "#f6efdc", size = 0.58, legend = "City" },
  great_city = { symbol = "tower", color = "#f6efdc", size = 0.85, legend = "Great city" },
}
local RANKS = { ruin = 0, town = 100, city = 200, great_city = 300 }
local RUIN_TURNS = 500 -- or else a long history would be covered in ruins

---@param world World
---@return Expr mask of towns, and of the cities that were lately ruined
local function is_shown(world)
  local abandoned = world.town:field("abandoned")
  local lately = abandoned:is(0) | abandoned:ge(world.turn - RUIN_TURNS)
  return ~world.town_rank:is("ruin") | world.town:field("peak"):ge(tuning.towns.city) & lately
end

define.mark "towns" {
  views = { "empires", "faiths", "trade" }, list = "towns", symbol = "dot", size = 0.5, min_pixels = 9, on = is_shown,
  style = function(town, world)
    local rank = town.cell and world.town_rank[town.cell] -- the layer, unlike the entry, is known for earlier years
    if not LOOKS[rank] then return false end
    local look = LOOKS[rank]
    return {
      symbol = look.symbol, color = look.color, size = look.size, legend = look.legend,
      rank = RANKS[rank] - town.id / 1e6, label = rank ~= "ruin" and town.name or nil,
    }
  end,
}
