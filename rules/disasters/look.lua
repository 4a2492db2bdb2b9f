define.mark "disasters" {
  views = "terrain", layer = "disaster", symbol = "diamond", size = 0.8, min_pixels = 22,
  after = "villages",
  style = function(disaster)
    local title = disaster.title or capitalize((disaster.name:gsub("_", " ")))
    return { symbol = disaster.symbol and disaster.symbol.name, color = disaster.color, legend = title }
  end,
}
