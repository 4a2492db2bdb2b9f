-- heightmap.png: the land, for a terrain tool or a game engine. A grey is its height, as a percentage of white.

---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
local SHORE = require("rules.terrain.heights").SHORE
local WHITE = 100
local CLEARANCE = 0.5 -- a hex's mean stays this far on its own side of the shore
local DEEPEST = 3 -- a wide black sea would be read back as one whose land begins at black
local HIGH_LAKE, LAKE_DEPTH = 40, 10 -- a lower lake reaches below the shore. A higher one would be a shaft
local ROUGHNESS = 0.28
local VALLEYS = { { 0, 0 }, { 1, 0.3 }, { 30, 0.4 }, { 300, 0.55 } } -- by a river's flux, as shares of the land's rise

define.export "heightmap" {
  doc = "heightmap.png: the heights as 16-bit grey, with land from 20% of white, for terrain tools.",
  write = function(world, out)
    local surface, low, high = world.surface, SHORE - CLEARANCE, SHORE + CLEARANCE
    local height = world.elevation:max(world.height):min(world.height + 1)
    local sea = surface.sea | surface.lake & world.height:lt(HIGH_LAKE)
    local value = where(sea, height:clamp(DEEPEST, low), (height - surface.lake * LAKE_DEPTH):max(high))
    local shore, in_valley = world.coast_distance:abs():le(2), world.river:gt(0) | surface.lake
    local pixels = out:_relief("heightmap.png", {
      value = value / WHITE, level = SHORE / WHITE, roughness = ROUGHNESS,
      least = where(shore & ~sea, high / WHITE, 0),
      most = where(sea, where(shore, low / WHITE, 1), where(in_valley, (value + CLEARANCE) / WHITE, 1)),
      link = world.downstream, groove = world.river:curve(VALLEYS),
    })
    local km = world.settings.hex_km
    if km then out:note(("in heightmap.png, a pixel is %.4g km wide"):format(km / pixels)) end
  end,
}
