-- Trees by the temperature that they grow in, so that they suit any mod's biomes.

local TREES = {
  { symbol = "conifer", color = "#3b6350", legend = "Cold forest", from = -1000, below = 6 },
  { symbol = "tree", color = "#4d7a40", legend = "Forest", from = 6, below = 23 },
  { symbol = "palm", color = "#31683d", legend = "Tropical forest", from = 23, below = 1000 },
}
local HILLS = 48

---Defines a mark for each sort of tree.
---@param prefix string of their names
---@param views string|string[]
---@param wooded fun(world: World): Expr
return function(prefix, views, wooded)
  for _, tree in ipairs(TREES) do
    define.mark(prefix .. tree.symbol .. "s") {
      views = views, symbol = tree.symbol, color = tree.color, legend = tree.legend, before = "hills",
      size = 0.58, min_pixels = 10, scatter = 0.9,
      on = function(world)
        local climate = world.temperature:ge(tree.from) & world.temperature:lt(tree.below)
        return wooded(world) & climate & world.height:lt(HILLS) & world.river:is(0)
      end,
    }
  end
end
