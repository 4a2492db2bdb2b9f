-- How faiths are shown, measured and explained.

define.view "faiths" { title = "Faiths", before = "height", territories = { layer = "faith", list = "faiths" } }

define.mark "holy_towns" {
  views = "faiths", list = "faiths", symbol = "sun", color = "#f2c218", size = 0.9, min_pixels = 18,
  legend = "Holy town",
  style = function(faith, world)
    local town = world.towns[world.town[faith.cell]]
    return not faith.ended and { rank = 500, label = town and town.name }
  end,
}

define.measure "faiths" { doc = "Those that have followers.", value = function(world)
  local count = 0
  for _, faith in world.faiths:each() do count = count + (faith.ended and 0 or 1) end
  return count
end }
define.measure "largest_faith" { doc = "Its percent of the land.", value = function(world)
  local most = 0
  for id, hexes in pairs(world.all:tally(world.faith)) do most = id > 0 and math.max(most, hexes) or most end
  return round(1000 * most / math.max(world:count(world.surface.land), 1)) / 10
end }

define.explanation "faith" {
  doc = "The faith of the hex, and where it began.",
  before = "history",
  lines = function(world, cell, asked)
    local faith = world.faiths[world.faith[cell]]
    if not faith then return asked and { { "Faith", "none" } } or {} end
    local town = not faith.beyond and world.towns[world.town[faith.cell]]
    return { { "Faith", ("%s, which began in %d%s and holds %d towns"):format(faith.title, faith.founded,
      town and " at " .. town.name or "", faith.towns) } }
  end,
}
