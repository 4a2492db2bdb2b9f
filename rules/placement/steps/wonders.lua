-- Natural wonders.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"
local names = require "cultures.names"
local put = require "placement.lib.put"
local sizes = require "placement.lib.sizes"

---@param world World
---@param rng Rng
---@return Plots the sites that would suit some wonder
local function find_sites(world, rng)
  local t, land = tuning.wonders, world.surface.land
  local inside = world.y:between(1, world.rows - 2)
  if not world.wrap then inside = inside & world.x:between(1, world.columns - 2) end
  local free = world:cells(inside & put.impact(world, "wonder").layer:is(0) & world.coast_distance:ge(-t.radius))
  local rich = measures.richness(world, t.radius):ge(where(land, t.land_richness, t.sea_richness))
  local clear = ground.mask(t.nearby):disk_max(t.radius):gt(0) & world.resource:is("none"):disk_min(1):gt(0)
  return ground.group(choose.at_most(free, t.most_sites, rng):where(rich):where(clear))
end

---@param world World
---@return integer? size of the largest landmass, when an ocean is wide enough for that to matter
local function mainland_size(world)
  local ocean = world.surface.sea & world.body_size:gt(world.cell_count * tuning.wonders.ocean_share)
  if world:count(ocean) == 0 then return nil end
  return world.all:max(where(world.surface.land, world.body_size, 0))
end

---@param wonder table
---@param around Hex[]
---@return boolean
local function neighbors_suit(wonder, around)
  for _, need in ipairs(wonder.neighbors) do
    local count = #ground.filter(need.on, around)
    if count < need.min or count > need.max then return false end
  end
  return true
end

---@param world World
---@param cell integer
---@return boolean
local function is_clear(world, cell)
  if put.impact(world, "wonder").layer[cell] > 0 then return false end
  for _, other in ipairs(world:disk(cell, 1)) do
    if world.resource[other] or world.site[other] ~= "none" then return false end
  end
  return true
end

---@param world World
---@param wonder table
---@param cell integer
---@return integer[]? cells those that it would cover
local function footprint(world, wonder, cell)
  if put.impact(world, "wonder").layer[cell] > 0 then return nil end
  local around = ground.spots(world:neighbors(cell))
  if not neighbors_suit(wonder, around) or not is_clear(world, cell) then return nil end
  if not wonder.second then return { cell } end
  for _, spot in ipairs(around) do
    if ground.fits(wonder.second, spot) and is_clear(world, spot.cell) then return { cell, spot.cell } end
  end
  return nil
end

---@param world World
---@param wonder table
---@param plots Plots
---@return Cells sites in random order, with their neighbours not yet checked
local function sites_for(world, wonder, plots)
  local cells = world:cells {}
  for _, list in ipairs((ground.select(plots, wonder.on, true))) do cells = cells .. list end
  local mainland = wonder.mainland ~= nil and mainland_size(world)
  if mainland then
    local on_it = world.surface.land & world.body_size:ge(mainland)
    cells = cells:where(wonder.mainland and on_it or ~on_it)
  end
  return cells:shuffle(world:rng("wonder " .. wonder.name, 0))
end

---@param world World
---@param wonder table
---@param cells integer[]
local function raise(world, wonder, cells)
  for _, spot in ipairs(ground.spots(cells)) do
    ground.apply(spot, wonder.becomes)
    for _, near in ipairs(ground.spots(world:neighbors(spot.cell))) do ground.apply(near, wonder.around) end
    world.site[spot.cell] = "wonder"
    for _, impact in ipairs(rules.impact) do put.impact(world, impact):ban(spot.cell, impact.wonder) end
  end
  put.impact(world, "wonder"):stamp(cells[1], world.rows // tuning.wonders.spacing)
  local name = names.coin(world, cells[1], world:rng("wonder names", cells[1])) .. " " .. (wonder.title or wonder.name)
  world.wonders:add { cell = cells[1], second = cells[2], kind = wonder, name = name }
end

define.stage "wonders" {
  doc = "Draws the natural wonders, and puts each on a site that suits it.",
  after = "start_support",
  run = put.stage("wonders", function(world, rng)
    local entries = {}
    for i, wonder in ipairs(rules.wonder) do entries[i] = { rule = wonder, weight = wonder.weight } end
    entries = choose.race(world, "wonder", 0, entries)
    local wanted = math.min(#entries, math.floor(sizes.row(world).wonders * sizes.growth(world)))
    if wanted == 0 then return end
    local plots = find_sites(world, rng)
    for _, entry in ipairs(entries) do
      if #world.wonders >= wanted then break end
      for cell in sites_for(world, entry.rule, plots):each() do
        local cells = footprint(world, entry.rule, cell)
        if cells then
          raise(world, entry.rule, cells)
          break
        end
      end
    end
    put.shortfall(world, "wonders", wanted, #world.wonders)
  end),
}
