-- The entries that every keyed hex has: its land, the ways through it, and who holds it.
local ground = require "hexcrawl.lazy.ground"
local hexes = require "hexcrawl.lazy.hexes"
local words = require "hexcrawl.lazy.words"

local country = {}

local MOST_ENDS = 6

---@param world World
---@param cell integer
---@return string[] titles of the waters that it touches
local function shores(world, cell)
  local titles, seen = {}, {}
  for _, near in ipairs(world:neighbors(cell)) do
    if ground.at(world, near).water then
      local place = ground.entry_at(world, "place", "places", near)
      local title = place and words.title(place) or world.surface[near].lake and "a lake" or "the sea"
      if place and place.kind == "sea" then title = "the " .. title end
      if not seen[title] then titles[#titles + 1], seen[title] = title, true end
    end
  end
  return titles
end

---@param world World
---@param cell integer
---@return string
function country.land(world, cell)
  local here, parts = ground.at(world, cell), {}
  local place = ground.entry_at(world, "place", "places", cell)
  local landmark = ground.entry_at(world, "landmark", "places", cell)
  local waters = here.water and {} or shores(world, cell)
  parts[1] = here.title .. (here.water and place and ": " .. words.title(place) or "")
    .. (landmark and landmark.kind == "range" and ", in the " .. words.title(landmark) or "")
    .. (waters[1] and ", by " .. words.list(waters) or "") .. "."
  if not here.water and world.river[cell] > 0 then
    local side = hexes.side_to(world, cell, world.downstream[cell])
    local name = landmark and landmark.kind == "river" and "The " .. words.title(landmark)
      or world.river[cell] < ground.LEAST_RIVER and "A stream" or "A river"
    parts[2] = ("%s flows %s."):format(name, side and hexes.SIDE_NAMES[side] or "here")
  end
  local disaster = defined("family", "disasters") and world.disaster[cell]
  if disaster then parts[#parts + 1] = ("Now struck by %s."):format(ground.title("disaster", disaster)) end
  return table.concat(parts, " ")
end

---@param world World
---@param cell integer
---@param routes table[]
---@param kind string
---@return string[] towns that those routes lead to from here
local function ends_of(world, cell, routes, kind)
  local towns, seen = {}, {}
  for _, route in ipairs(routes) do
    for _, id in ipairs(route.kind == kind and { route.from, route.to } or {}) do
      local town = world.towns[id]
      if town and not seen[id] and (town.beyond or town.cell ~= cell) then
        towns[#towns + 1], seen[id] = words.located(world, town), true
      end
    end
  end
  if #towns <= MOST_ENDS then return towns end
  local few = table.move(towns, 1, MOST_ENDS - 1, 1, {})
  few[MOST_ENDS] = ("%d more"):format(#towns - #few)
  return few
end

---@param world World
---@param cell integer
---@param _ nil
---@param crawl Crawl
---@return string
function country.travel(world, cell, _, crawl)
  local days, means = crawl.days[cell], world.surface[cell].water and " by boat" or ""
  local parts = { ("%s to cross%s."):format(words.count(ground.rounded(days), "day"), means) }
  for _, kind in ipairs { "road", "sea" } do
    local towns = ends_of(world, cell, crawl.ways.routes[cell] or {}, kind)
    if towns[1] then parts[#parts + 1] = ("By %s to %s."):format(kind, words.list(towns)) end
  end
  local tracks = {}
  for side, name in ipairs(hexes.SIDE_NAMES) do
    if (crawl.ways.sides.track[cell] or {})[side] then tracks[#tracks + 1] = name end
  end
  if tracks[1] then parts[#parts + 1] = ("A track leads %s."):format(words.list(tracks)) end
  return table.concat(parts, " ")
end

---@param world World
---@param empire table
---@return string empty if nobody is known to rule
local function ruled_by(world, empire)
  local ruler = defined("family", "rulers") and world:ruler_of(empire)
  if not ruler or ruler.forgotten or ruler.ended then return "" end
  local traits = {}
  for place, trait in ipairs(ruler.traits or {}) do traits[place] = ground.title("trait", trait) end
  return (", ruled since %d by %s%s"):format(ruler.began, words.title(ruler),
    traits[1] and (" (%s)"):format(table.concat(traits, ", ")) or "")
end

---@param world World
---@param cell integer
---@return string?
function country.realm(world, cell)
  if world.surface[cell].water then return nil end
  local empire, parts = ground.entry_at(world, "empire", "empires", cell), {}
  parts[1] = empire and words.title(empire) .. ruled_by(world, empire) .. "." or "None."
  for _, fact in ipairs {
    { "province", "provinces", "Province of %s." }, { "culture", "cultures", "People: %s." },
    { "faith", "faiths", "Religion: %s." },
  } do
    local entry = ground.entry_at(world, fact[1], fact[2], cell)
    if entry then parts[#parts + 1] = fact[3]:format(words.title(entry)) end
  end
  return table.concat(parts, " ")
end

return country
