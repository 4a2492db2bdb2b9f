-- Cuts the elevation at the share of land that was asked for, and gives it the heights of an ordinary world.
local heightmap = require("terrain.heightmap")

define.setting "land" { doc = "The percentage of hexes that are land.", type = "percent", default = 35 }

define.tuning "sea_level" {
  doc = "Each pair is a share of the hexes, and the height that this share lies below.",
  land_heights = {
    { 0.3, 25 }, { 0.55, 31 }, { 0.8, 44 }, { 0.87, 51 }, { 0.94, 62 }, { 0.96, 67 }, { 0.995, 84 }, { 1, 96 },
  },
  sea_heights = { { 0, 0 }, { 0.45, 6 }, { 0.8, 14 } },
  samples = 5000,
  valleys = 450, valley_hexes = 5, -- small valleys, without which rivers run straight and side by side down a slope
  deepest_valley = 1.5,            -- their depth is `valleys` over the map's width, up to this
}

local SHORE = require("terrain.heights").SHORE

---@param world World
---@param cells Cells
---@param heights number[][]
---@param rng Rng
---@return number[][] points for a curve from elevation to height
local function points_for(world, cells, heights, rng)
  local shares, points = {}, {}
  for index, pair in ipairs(heights) do shares[index] = pair[1] end
  local sample = cells:sample(tuning.sea_level.samples / math.max(#cells, 1), rng)
  for index, elevation in ipairs { sample:quantile(world.elevation, table.unpack(shares)) } do
    -- Where a script made the land flat, the lowest of the heights stands for all of it.
    if index == 1 or elevation > points[#points][1] then points[#points + 1] = { elevation, heights[index][2] } end
  end
  return points
end

---A script may leave wide areas level. Noise then decides which of their hexes are land.
---@param world World
---@param wanted integer hexes of land
---@return Expr land, number shore
local function cut(world, wanted)
  local elevation = world.elevation
  local shore = world.all:quantile(elevation, (world.cell_count - wanted + 0.5) / world.cell_count)
  local land = world:snapshot(elevation:ge(shore))
  local excess = world:count(land) - wanted
  if excess > 0 then
    local level = world:cells(elevation:is(shore))
    level:sort(noise("level_ground", { frequency = 8, octaves = 4 })):slice(1, excess):set(land, false)
  end
  return land, shore
end

---@param world World
---@param rng Rng
local function reshape(world, rng)
  local t = tuning.sea_level
  local land, shore = cut(world, round(world.cell_count * world.settings.land / 100))
  local dry, wet = world:cells(land), world:cells(~land)
  local above, below = points_for(world, dry, t.land_heights, rng), points_for(world, wet, t.sea_heights, rng)
  if #above == 0 or above[1][1] > shore then table.insert(above, 1, { shore, SHORE }) end
  if #below == 0 or below[#below][1] < shore then table.insert(below, { shore, SHORE - 0.1 }) end
  local height, depth = world.elevation:curve(above), math.min(t.valleys / world.columns, t.deepest_valley)
  local valleys = noise("valleys", { hexes = t.valley_hexes }) * ((height - SHORE) / 2):min(depth)
  dry:set(world.elevation, height + valleys)
  wet:set(world.elevation, world.elevation:curve(below))
end

define.stage "sea_level" {
  doc = "Puts `elevation` on the scale of `height`, with the shore at 20.",
  after = "elevation",
  run = function(world, rng)
    heightmap.enforce(world)
    if not heightmap.is_absolute(world) then reshape(world, rng) end
    world.height = world.elevation:floor()
  end,
}
