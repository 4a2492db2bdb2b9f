-- gazetteer.md: every realm with its rulers, towns, peoples and faiths, and then the named places, all linked.
local markdown = require "exports.markdown"
local naming = require "map.naming"

local plain = markdown.plain

local KINDS = {
  { "continent", "Continents" }, { "island", "Islands" }, { "sea", "Seas" }, { "lake", "Lakes" }, { "river", "Rivers" },
  { "range", "Mountain ranges" },
}
local LEAST_SHARE, MOST_NAMED = 0.02, 8

local FAMILIES = { places = true, towns = true, routes = true, empires = true, rulers = true, faiths = true }

---@param world World
---@param list string
---@return table[] by_id
local function list_of(world, list)
  -- A mod that removes a family may have a list of its own by that name.
  return defined(FAMILIES[list] and "family" or "list", list) and world[list] or {}
end

---@param world World
---@param list string
---@return table[] array a new one, without the forgotten
local function entries(world, list)
  local array = {}
  if #list_of(world, list) == 0 then return array end
  for _, entry in world[list]:each() do array[#array + 1] = entry end
  return array
end

---@param list string
---@param entry table?
---@return string Markdown; empty for no entry
local function link(list, entry)
  if not entry or entry.forgotten then return "" end
  return ("[%s](#%s-%d)"):format(plain(tostring(entry.title or entry.name)), list, entry.id)
end

---@param list string
---@param entry table
---@return string
local function anchored(list, entry)
  return ('<a id="%s-%d"></a>%s'):format(list, entry.id, plain(tostring(entry.title or entry.name)))
end

---@param world World
---@param layer string
---@param list string
---@param cell integer
---@return string link to whatever that layer has in the hex
local function link_at(world, layer, list, cell)
  return defined("layer", layer) and link(list, list_of(world, list)[world[layer][cell]]) or ""
end

---@param world World
---@param cells Cells
---@param layer string
---@param list string
---@param least? number the share of the cells below which one is left out
---@return string links to those that hold these cells, the largest first
local function holders(world, cells, layer, list, least)
  local found, links = {}, {}
  if defined("layer", layer) then
    for id, hexes in pairs(cells:tally(world[layer])) do
      local entry = list_of(world, list)[id]
      if entry and hexes >= #cells * (least or LEAST_SHARE) then
        found[#found + 1] = { entry = entry, hexes = hexes }
      end
    end
  end
  table.sort(found, function(a, b) return a.hexes > b.hexes end)
  for place = 1, math.min(#found, MOST_NAMED) do links[place] = link(list, found[place].entry) end
  return table.concat(links, ", ") .. (#found > #links and (" and %d more"):format(#found - #links) or "")
end

---@param world World
---@param layer string
---@return table<any, Cells>
local function areas(world, layer)
  return defined("layer", layer) and world:cells(world[layer]:gt(0)):group(world[layer]) or {}
end

---@param file OutputFile
---@param heading string? with its marks
---@param rows string[][]
local function section(file, heading, rows)
  if #rows < 2 then return end
  file:write("\n", heading and heading .. "\n\n" or "")
  markdown.table(file, rows)
end

---@param world World
---@param towns table[]
---@return string[][]
local function town_rows(world, towns)
  local rows = { { "Town", "People", "Founded", "Faith", "On" } }
  table.sort(towns, function(a, b) return (a.population or 0) > (b.population or 0) end)
  for _, town in ipairs(towns) do
    local places = { link_at(world, "landmark", "places", town.cell), link_at(world, "place", "places", town.cell) }
    rows[#rows + 1] = {
      anchored("towns", town), town.abandoned and "a ruin since " .. town.abandoned or tostring(town.population or ""),
      tostring(town.founded), link_at(world, "faith", "faiths", town.cell),
      places[1] .. (places[1] ~= "" and places[2] ~= "" and ", " or "") .. places[2],
    }
  end
  return rows
end

---@param rulers table[]
---@return string[][]
local function ruler_rows(rulers)
  local rows = { { "Ruler", "Reign", "Dynasty", "Character" } }
  table.sort(rulers, function(a, b) return a.began < b.began end)
  for _, ruler in ipairs(rulers) do
    local traits = {}
    for place, trait in ipairs(ruler.traits) do traits[place] = trait.title or trait.name end
    local years = ruler.ended and ("%d to %d"):format(ruler.began, ruler.ended) or "since " .. ruler.began
    rows[#rows + 1] = {
      plain(ruler.title), years .. (ruler.fate == "overthrow" and ", overthrown" or ""), plain(ruler.dynasty),
      plain(table.concat(traits, ", ")),
    }
  end
  return rows
end

---@param list table[]
---@param key fun(entry: table): integer
---@return table<integer, table[]>
local function grouped(list, key)
  local groups = {}
  for _, entry in ipairs(list) do
    groups[key(entry)] = groups[key(entry)] or {}
    table.insert(groups[key(entry)], entry)
  end
  return groups
end

---@param world World
---@param empire table
---@param land Cells?
---@return string[][] facts each a label and Markdown
local function facts_of(world, empire, land)
  local parent, town = world.empires[empire.parent], link_at(world, "town", "towns", empire.cell)
  local origin = parent and not parent.forgotten and ", from " .. link("empires", parent) or ""
  local facts = { { "Founded", empire.founded .. origin } }
  if not land then
    local peak = empire.peak and (", having held %d hexes at most"):format(empire.peak) or ""
    facts[2] = { "Fell", tostring(empire.fell) .. peak }
    return facts
  end
  local around = land:expand():where(world.empire:ne(empire.id))
  for _, fact in ipairs {
    { "Land", #land .. " hexes" }, { "Capital", town ~= "" and town or plain(empire.capital) },
    { "Peoples", holders(world, land, "culture", "cultures") }, { "Faiths", holders(world, land, "faith", "faiths") },
    { "Lies on", holders(world, land, "place", "places") },
    { "Rivers and ranges", holders(world, land, "landmark", "places", 0) },
    { "Neighbours", holders(world, around, "empire", "empires", 0) },
  } do
    facts[#facts + 1] = fact[2] ~= "" and fact or nil
  end
  return facts
end

---@param world World
---@param file OutputFile
local function write_realms(world, file)
  local lands = areas(world, "empire")
  local order = entries(world, "empires")
  local rulers = grouped(entries(world, "rulers"), function(ruler) return ruler.empire end)
  local towns = grouped(entries(world, "towns"), function(town) return order[1] and world.empire[town.cell] or 0 end)
  table.sort(order, function(a, b) return a.size > b.size or a.size == b.size and (a.peak or 0) > (b.peak or 0) end)
  for place, empire in ipairs(order) do
    local land = lands[empire.id]
    if place == 1 or not land and lands[order[place - 1].id] then
      file:write(land and "\n## Realms\n" or "\n## Fallen realms\n")
    end
    file:write("\n### ", anchored("empires", empire), "\n\n")
    for _, fact in ipairs(facts_of(world, empire, land)) do file:write("- **", fact[1], ":** ", fact[2], "\n") end
    section(file, nil, ruler_rows(rulers[empire.id] or {}))
    section(file, nil, town_rows(world, towns[empire.id] or {}))
  end
  section(file, "## Towns of no realm", town_rows(world, towns[0] or {}))
end

---@param world World
---@param file OutputFile
local function write_peoples(world, file)
  local none, homelands, followers = world:cells {}, areas(world, "culture"), areas(world, "faith")
  local cultures = { { "People", "Way of life", "Realms" } }
  local faiths = { { "Faith", "Began", "At", "Broke from", "Realms" } }
  for _, culture in ipairs(entries(world, "cultures")) do
    cultures[#cultures + 1] = {
      anchored("cultures", culture), plain(culture.type.name),
      holders(world, homelands[culture.id] or none, "empire", "empires"),
    }
  end
  for _, faith in ipairs(entries(world, "faiths")) do
    faiths[#faiths + 1] = {
      anchored("faiths", faith), tostring(faith.founded), link_at(world, "town", "towns", faith.cell),
      link("faiths", world.faiths[faith.parent]),
      faith.ended and "none since " .. faith.ended or holders(world, followers[faith.id] or none, "empire", "empires"),
    }
  end
  section(file, "## Peoples", cultures)
  section(file, "## Faiths", faiths)
end

---@param world World
---@param file OutputFile
local function write_places(world, file)
  local bodies, landmarks = areas(world, "place"), areas(world, "landmark")
  for _, kind in ipairs(KINDS) do
    local rows = { { "Name", "Hexes", "At", "Realms" } }
    for _, place in ipairs(entries(world, "places")) do
      local cells = place.kind == kind[1] and (bodies[place.id] or landmarks[place.id])
      rows[#rows + 1] = cells and {
        anchored("places", place), tostring(#cells), ("%d,%d"):format(world:xy(place.cell)),
        holders(world, world.surface[place.cell].water and cells:expand() or cells, "empire", "empires", 0),
      } or nil
    end
    section(file, "## " .. kind[2], rows)
  end
end

define.export "gazetteer" {
  doc = "gazetteer.md: every realm with its rulers, towns, peoples and faiths, and the named places.",
  write = function(world, out)
    local file = out:file("gazetteer.md")
    file:write("# A Gazetteer of ", plain(naming.title(world)), "\n\n*In the year ", world.turn, ".*\n")
    write_realms(world, file)
    write_peoples(world, file)
    write_places(world, file)
    file:write("\n<!-- wgsim ", out:origin(), " -->\n")
  end,
}
