-- Natural wonders.
local choose = require "placement.lib.choose"
local put = require "placement.lib.put"
local sites = require "placement.lib.sites"
local sizes = require "placement.lib.sizes"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

---@param world World
---@param rng Rng
---@return Cells sites those that are rich enough for any wonder
local function find_sites(world, rng)
  local t = tuning.wonders
  local free = put.impact(world, "wonder").layer:is(0) & world.coast_distance:ge(-t.radius)
  local rich = values.richness(world, t.radius):ge(where(world.surface.land, t.land_richness, t.sea_richness))
  local cells = choose.at_most(world:cells(sites.inside(world, 1) & free), t.most_sites, rng)
  return symmetry.apart(world, cells, math.max(world.rows // t.spacing + 1, 4)):where(rich)
end

---@param world World
---@return Expr? mask of the largest landmass, if there is an ocean
local function find_mainland(world)
  local ocean = world.surface.sea & world.body_size:gt(world.cell_count * tuning.wonders.ocean_share)
  local size = world.body_size * world.surface.land
  return world:count(ocean) > 0 and size:ge(world.all:max(size)) or nil
end

---@param world World
---@param wonder table
---@param cells Cells
---@param mainland? Expr
---@return Cells those whose plot and neighbours suit it
local function suiting(world, wonder, cells, mainland)
  cells = cells:where(wonder.on)
  if mainland and wonder.mainland ~= nil then cells = cells:where(mainland:is(wonder.mainland)) end
  for _, need in ipairs(wonder.neighbors) do
    cells = cells:where(world:matches(need.on):neighbor_sum():between(need.min, need.max))
  end
  return cells
end

---@param world World
---@param cell integer
---@return boolean
local function is_clear(world, cell)
  return put.impact(world, "wonder").layer[cell] == 0
    and not world:cells({ cell }):expand():first(world.resource:ne("none") | world.site:ne("none"))
end

---@param world World
---@param wonder table
---@param cell integer
---@return Cells? cells those that it would cover
local function footprint(world, wonder, cell)
  local t, here = tuning.wonders, world:cells { cell }
  if not (is_clear(world, cell) and here:within(0, t.radius):first(t.nearby)) then return nil end
  if not wonder.second then return here end
  for second in here:within(1, 1):where(wonder.second):each() do
    if is_clear(world, second) then return world:cells { cell, second } end
  end
  return nil
end

---@param world World
---@param wonder table
---@param cells Cells
local function raise(world, wonder, cells)
  put.changes(world, cells, wonder.becomes)
  put.changes(world, cells:within(1, 1), wonder.around)
  cells:set(world.site, "wonder")
  for _, impact in ipairs(rules.impact) do
    for cell in cells:each() do put.impact(world, impact):ban(cell, impact.wonder) end
  end
  put.impact(world, "wonder"):stamp(cells[1], world.rows // tuning.wonders.spacing)
  local name = sites.name(world, cells[1], world:rng("wonder names", cells[1])) .. " " .. (wonder.title or wonder.name)
  world.wonders:add { cell = cells[1], second = cells[2], kind = wonder, name = name }
end

define.stage "wonders" {
  doc = "Draws the natural wonders, and puts each on a site that suits it.",
  after = "start_support",
  run = function(world, rng)
    local drawn = {}
    for i, wonder in ipairs(rules.wonder) do drawn[i] = { rule = wonder, weight = wonder.weight } end
    drawn = choose.race(world, "wonder", 0, drawn)
    local wanted = math.min(#drawn, math.floor(sizes.row(world).wonders * sizes.growth(world)))
    if wanted == 0 then return end
    local rich, mainland = find_sites(world, rng), find_mainland(world)
    for _, entry in ipairs(drawn) do
      if #world.wonders >= wanted then break end
      local suited = suiting(world, entry.rule, rich, mainland)
      for cell in suited:shuffle(world:rng("wonder " .. entry.rule.name, 0)):each() do
        local cells = footprint(world, entry.rule, cell)
        if cells then
          raise(world, entry.rule, cells)
          if symmetry.kind(world) then raise(world, entry.rule, cells:follow(symmetry.twin(world))) end
          break
        end
      end
    end
    put.shortfall(world, "wonders", wanted, #world.wonders)
  end,
}
