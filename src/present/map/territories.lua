-- The areas of a view's layer of ids: their colours, tints and borders.

local colors = require("map.colors")

local territories = {}

-- A colour is chosen by how unlike its neighbours' it is, up to a point, and then by how seldom it has been used.
local UNLIKE_ENOUGH, COST_OF_REUSE = 110, 45
local PART_WIDTH = 0.8 -- of a border's; as in src/viewer/map/renderer.js
local YEARS_SAMPLED = 12 -- for the neighbours that the fallen had

---@class Territory
---@field id integer
---@field hexes integer
---@field name string?
---@field title string?
---@field color? integer

---@param beside table<integer, table<integer, boolean>> gains the pair
---@param a integer
---@param b integer
local function join(beside, a, b)
  if a <= 0 or b <= 0 or a == b then return end
  beside[a], beside[b] = beside[a] or {}, beside[b] or {}
  beside[a][b], beside[b][a] = true, true
end

---@param world table
---@param owner table expression
---@param beside table<integer, table<integer, boolean>> gains those that touch
---@return table<integer, table<integer, boolean>> beside
local function adjacency(world, owner, beside)
  for _, border in ipairs(world.all:borders(owner)) do join(beside, border.from, border.to) end
  return beside
end

---@param view table
---@return table? source its `territories`, unless a mod has removed their layer or their list
function territories.source(view)
  local source = view.territories
  return source and defined("layer", source.layer) and defined("list", source.list) and source or nil
end

---@param entry table
---@return integer? color the one that it has for life, if any
function territories.own_color(entry)
  return colors.read(entry.color or tuning.map_territories.palette[entry._swatch])
end

---@param list Territory[] largest first
---@param beside table<integer, table<integer, boolean>>
local function choose_colors(list, beside)
  local palette, uses, chosen = {}, {}, {}
  for i, color in ipairs(tuning.map_territories.palette) do palette[i], uses[i] = colors.read(color), 0 end
  for _, territory in ipairs(list) do chosen[territory.id] = territory.color end
  for _, territory in ipairs(list) do
    if not territory.color then
      local around = {}
      for id in pairs(beside[territory.id] or {}) do around[#around + 1] = chosen[id] end
      local best, best_score, least_used = 1, -math.huge, math.min(table.unpack(uses))
      for i, color in ipairs(palette) do
        local unlike = UNLIKE_ENOUGH
        for _, other in ipairs(around) do unlike = math.min(unlike, colors.difference(color, other)) end
        local score = unlike == 0 and -math.maxinteger or unlike - (uses[i] - least_used) * COST_OF_REUSE
        if score > best_score then best, best_score = i, score end
      end
      territory.color, chosen[territory.id], uses[best] = palette[best], palette[best], uses[best] + 1
    end
  end
end

---@param world table
---@param view table
---@param given? table<integer, integer> a colour for each, by id
---@return Territory[] territories largest first; none if the view has none
function territories.list(world, view, given)
  local source, list = territories.source(view), {}
  if not source then return list end
  local owner, is_colored = world[source.layer], true
  for id, hexes in pairs(world:cells(owner:gt(0)):tally(owner)) do
    local entry = world[source.list][id] or {}
    list[#list + 1] = { id = id, hexes = hexes, name = entry.name, title = entry.title,
      color = given and given[id] or territories.own_color(entry) }
    is_colored = is_colored and list[#list].color ~= nil
  end
  table.sort(list, function(a, b) return a.hexes > b.hexes end)
  if not is_colored then choose_colors(list, adjacency(world, owner, {})) end
  return list
end

---One colour for the whole of history: that of the map for the living, and for the fallen one unlike their neighbours'.
---@param world table
---@param view table
---@return table<integer, integer> colors by id, for every entry
function territories.steady_colors(world, view)
  local source, list, by_id, beside = territories.source(view), territories.list(world, view), {}, {}
  if not source then return by_id end
  for _, territory in ipairs(list) do by_id[territory.id] = territory.color end
  local entries, living = world[source.list], #list
  for id, entry in entries:each() do
    by_id[id] = by_id[id] or territories.own_color(entry)
    if not by_id[id] then list[#list + 1] = { id = id, hexes = 0 } end
    join(beside, id, math.tointeger(entry.parent) or 0)
  end
  for sample = 1, #list > living and math.min(YEARS_SAMPLED, world.turn) or 0 do
    local owner = world:history(source.layer, { turn = world.turn * (2 * sample - 1) // (2 * YEARS_SAMPLED) })
    if owner then adjacency(world, owner, beside) end
  end
  choose_colors(list, beside)
  for _, territory in ipairs(list) do by_id[territory.id] = territory.color end
  return by_id
end

---@param view table
---@param region Region
---@return integer? id of the territory that the picture is centred on
local function subject_of(view, region)
  return region.subject and region.subject.list == view.territories.list and region.subject.id or nil
end

---@param world table
---@param view table
---@param list Territory[]
---@param region Region
---@return Territory[] territories those in the region: its subject, and then by their hexes there
function territories.within(world, view, list, region)
  if not region.mask or #list == 0 then return list end
  local owner, subject, shown = world[view.territories.layer], subject_of(view, region), {}
  local hexes = world:cells(region.mask & owner:gt(0)):tally(owner)
  if subject then hexes[subject] = math.huge end
  for _, territory in ipairs(list) do shown[#shown + 1] = (hexes[territory.id] or 0) > 0 and territory or nil end
  table.sort(shown, function(a, b) return hexes[a.id] > hexes[b.id] end)
  return shown
end

---@param scene Scene
function territories.tint(scene)
  local owner, by_id = scene.world[scene.view.territories.layer], {}
  for _, territory in ipairs(scene.territories) do by_id[territory.id] = territory.color end
  local color, areas = lookup(by_id, owner, -1), where(scene.world.surface.lake, -1, owner)
  local subject, stops = subject_of(scene.view, scene.region), scene.scaled(tuning.map_territories.opacity)
  scene.map:wash { color = subject and where(owner:is(subject), color, -1) or color, areas = areas, opacity = stops }
  if not subject then return end
  for _, stop in ipairs(stops) do stop[2] = stop[2] * tuning.map_territories.neighbors end
  scene.map:wash { color = where(owner:is(subject), -1, color), areas = areas, opacity = stops }
end

---@param scene Scene
function territories.outline(scene)
  local style, world = tuning.map_territories, scene.world
  scene.map:edges {
    areas = where(world.surface.land, world[scene.view.territories.layer], -1),
    color = style.border, width = style.border_width * scene.pen, opacity = style.border_opacity,
  }
end

---@param view table
---@return string? layer that divides its territories
function territories.parts(view)
  local parts = view.territories and view.territories.parts
  return parts and defined("layer", parts) and parts or nil
end

---@param scene Scene
function territories.outline_parts(scene)
  local style, world = tuning.map_territories, scene.world
  scene.map:edges {
    areas = where(world.surface.land, world[scene.view.territories.parts], -1),
    color = style.border, width = style.border_width * scene.pen * PART_WIDTH, opacity = style.border_opacity,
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
