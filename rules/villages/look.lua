local VILLAGES = {
  { from = 15, size = 0.78, color = "#c9553a", legend = "Large village" },
  { from = 8, size = 0.6, color = "#e0a070", legend = "Middling village" },
  { from = 1, size = 0.45, color = "#f6efdc", legend = "Small village" },
}
define.mark "villages" {
  views = "terrain", layer = "houses", symbol = "house", size = 0.6,
  on = function(world) -- a town has a mark of its own
    local settled = world.houses:gt(0)
    return defined("family", "towns") and settled & world.town_rank:is("none", "ruin") or settled
  end,
  style = function(houses)
    for _, look in ipairs(VILLAGES) do
      if houses >= look.from then return look end
    end
  end,
}
