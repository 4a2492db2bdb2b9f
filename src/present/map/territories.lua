-- The areas of a view's layer of ids: their colours, tints and borders.

local colors = require("map.colors")

local territories = {}

-- A colour is chosen by how unlike its neighbours' it is, up to a point, and then by how seldom it has been used.
local UNLIKE_ENOUGH, COST_OF_REUSE = 110, 45
local EAST, SOUTH_WEST = 0, 2

---@class Territory
---@field id integer
---@field hexes integer
---@field name string?
---@field title string?
---@field color integer

---@param world table
---@param owner table expression
---@return table<integer, table<integer, boolean>>
local function adjacency(world, owner)
  local beside = {}
  for direction = EAST, SOUTH_WEST do
    local other = owner:neighbor(direction)
    local border = world:cells(owner:gt(0) & other:gt(0) & other:ne(owner))
    local others = border:values(other)
    for i, a in ipairs(border:values(owner)) do
      local b = others[i]
      beside[a], beside[b] = beside[a] or {}, beside[b] or {}
      beside[a][b], beside[b][a] = true, true
    end
  end
  return beside
end

---@param list Territory[] largest first
---@param beside table<integer, table<integer, boolean>>
local function choose_colors(list, beside)
  local palette, uses, chosen = {}, {}, {}
  for i, color in ipairs(tuning.map_territories.palette) do palette[i], uses[i] = colors.read(color), 0 end
  for _, territory in ipairs(list) do chosen[territory.id] = territory.color end
  for _, territory in ipairs(list) do
    local around = {}
    for id in pairs(beside[territory.id] or {}) do around[#around + 1] = chosen[id] end
    local best, best_score, least_used = 1, -math.huge, math.min(table.unpack(uses))
    for i, color in ipairs(palette) do
      local unlike = UNLIKE_ENOUGH
      for _, other in ipairs(around) do unlike = math.min(unlike, colors.difference(color, other)) end
      local score = unlike == 0 and -math.maxinteger or unlike - (uses[i] - least_used) * COST_OF_REUSE
      if score > best_score then best, best_score = i, score end
    end
    if not territory.color then territory.color, uses[best] = palette[best], uses[best] + 1 end
    chosen[territory.id] = territory.color
  end
end

---@param world table
---@param view table
---@return Territory[] territories largest first; none if the view has none
function territories.list(world, view)
  local source, list = view.territories, {}
  if not source or not defined("layer", source.layer) or not defined("list", source.list) then return list end
  local owner = world[source.layer]
  for id, hexes in pairs(world:cells(owner:gt(0)):tally(owner)) do
    local entry = world[source.list][id] or {}
    list[#list + 1] = { id = id, hexes = hexes, name = entry.name, title = entry.title,
      color = colors.read(entry.color) }
  end
  table.sort(list, function(a, b) return a.hexes > b.hexes end)
  choose_colors(list, adjacency(world, owner))
  return list
end

---@param scene Scene
function territories.tint(scene)
  local owner, by_id = scene.world[scene.view.territories.layer], {}
  for _, territory in ipairs(scene.territories) do by_id[territory.id] = territory.color end
  scene.map:wash {
    color = lookup(by_id, owner, -1), areas = where(scene.world.surface.lake, -1, owner),
    opacity = scene.scaled(tuning.map_territories.opacity),
  }
end

---@param scene Scene
function territories.outline(scene)
  local style, world = tuning.map_territories, scene.world
  scene.map:edges {
    areas = where(world.surface.land, world[scene.view.territories.layer], -1),
    color = style.border, width = style.border_width * scene.pen, opacity = 0.85,
  }
end

---@param world table
---@param list Territory[]
---@return LegendEntry[]
function territories.legend(world, list)
  local entries, land = {}, math.max(world:count(world.surface.land), 1)
  for i = 1, math.min(#list, tuning.map_territories.legend_entries) do
    local territory, percent = list[i], round(100 * list[i].hexes / land)
    entries[i] = { text = territory.title or territory.name or tostring(territory.id), color = territory.color,
      aside = percent < 1 and "<1%" or ("%d%%"):format(percent) }
  end
  return entries
end

return territories
