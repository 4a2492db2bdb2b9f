-- Water, shaded land, rivers and coasts.

local colors = require("map.colors")

local ground = {}

local EAST, SOUTH_EAST, WEST, NORTH_WEST = 0, 1, 3, 4
---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
local SEA_LEVEL = require("rules.terrain.heights").SHORE
local CLOSE_WATER_BLEND = 0.7
local MOTTLE_HEXES, MOTTLED_FROM = 0.37, 8 -- the noise's grain, and the pixels that a hex needs for it

-- The shading is tuned for a map of this many hexes. In a finer one, each step climbs less.
local TUNED_FOR_HEXES, SLOPE_POWER = 10240, 0.36

-- Shadows are cool: how strongly each of red, green and blue fades in them. Light brightens towards a warm white.
local SHADE_TINT, SUNLIGHT, GLARE = { 1.1, 1, 0.8 }, { 290, 285, 255 }, 1.35

-- For the viewer.
ground.SHADING = {
  sea_level = SEA_LEVEL, tuned_for_hexes = TUNED_FOR_HEXES, slope_power = SLOPE_POWER, shade_tint = SHADE_TINT,
  sunlight = SUNLIGHT, glare = GLARE,
}

---@param scene Scene
---@return table expression below 0 in shadow
local function light(scene)
  local world, style = scene.world, tuning.map_ground
  -- Whole heights alone would shade as terraces on a large map.
  local height = where(world.surface.sea, SEA_LEVEL, world.height + (world.elevation - world.height):clamp(-0.5, 0.5))
  local rise = height:neighbor(SOUTH_EAST) - height:neighbor(NORTH_WEST)
    + (height:neighbor(EAST) - height:neighbor(WEST)) / 2
  local strength = style.light_per_height * scene.view.relief * (world.cell_count / TUNED_FOR_HEXES) ^ SLOPE_POWER
  return (rise * strength):clamp(-style.most_shade, style.most_light)
end

---A slight difference between neighbours, so that the hexes show. It comes from the place alone, not the turn.
---@param scene Scene
---@param strength number
---@return table expression
local function mottle(scene, strength)
  return noise("picture mottle", { hexes = MOTTLE_HEXES }) * (scene.hex_width >= MOTTLED_FROM and strength * 2 or 0)
end

---@param scene Scene
---@param lit table expression
---@return table expression
local function shaded(scene, lit)
  local channels = colors.split(scene.colors)
  for i, channel in ipairs(channels) do
    channels[i] = channel * (1 + lit:min(0) * SHADE_TINT[i]) + (SUNLIGHT[i] - channel) * (lit:max(0) * GLARE)
  end
  return colors.join(channels)
end

---@param scene Scene
function ground.water(scene)
  local style, land = tuning.map_ground, scene.world.surface.land
  local blend = scene.region.mask and CLOSE_WATER_BLEND or 0
  scene.map:fill { color = where(land, -1, shaded(scene, mottle(scene, style.water_mottle))), blend = blend }
  scene.map:wash {
    color = where(land, -1, colors.read(style.surf)), areas = land, opacity = scene.scaled(style.surf_opacity),
  }
end

---@param scene Scene
function ground.land(scene)
  local world, lit = scene.world, light(scene) + mottle(scene, tuning.map_ground.land_mottle)
  scene.map:fill {
    color = where(world.surface.land, shaded(scene, lit), -1),
    blend = scene.view.blend,
    grain = world.height:curve(tuning.map_ground.grain) * scene.view.relief * math.min(scene.unit, 1),
  }
end

---@param scene Scene
function ground.rivers(scene)
  local world, style = scene.world, tuning.map_ground
  if not rules.layer.river or not rules.layer.downstream then return end
  local flux = where(world.surface.land, world.river, 0)
  local rivers, least = world:cells(scene.region.mask and scene.region.mask & flux:gt(0) or flux:gt(0)), 0
  local most = math.max(style.river_hexes, style.river_length * math.max(scene.unit, scene.unit ^ 2) / scene.hex_width)
  if #rivers > most then least = rivers:quantile(flux, 1 - most / #rivers) end
  local scale = style.source_flux / math.max(least, style.source_flux)
  local drained = world.surface.lake & world.downstream:ge(0)
  flux = where(drained, flux:at(world.downstream), flux)
  scene.map:links {
    link = world.downstream, color = style.river, springs = drained,
    width = where(flux:gt(least), (flux * scale):curve(style.river_width) * scene.pen, 0),
  }
end

---@param scene Scene
function ground.coasts(scene)
  local style = tuning.map_ground
  scene.map:edges { areas = scene.world.surface.land, color = style.coast, width = style.coast_width * scene.pen }
end

return ground
