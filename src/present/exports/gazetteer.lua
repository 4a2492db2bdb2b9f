-- gazetteer.md: every realm with its history, rulers and towns; then wars, provinces, peoples and places, all linked.
local history = require "exports.gazetteer_history"
local links = require "exports.gazetteer_links"
local lists = require "exports.lists"
local markdown = require "exports.markdown"
local naming = require "map.naming"

local plain = markdown.plain
local anchored, entries, link, list_of = links.anchored, lists.entries, links.link, lists.by_id

local KINDS = {
  { "continent", "Continents" }, { "island", "Islands" }, { "sea", "Seas" }, { "lake", "Lakes" }, { "river", "Rivers" },
  { "range", "Mountain ranges" },
}
local LEAST_SHARE, MOST_NAMED = 0.02, 8

---@param world World
---@param layer string
---@param list string
---@param cell integer
---@return string link to whatever that layer has in the hex
local function link_at(world, layer, list, cell)
  return defined("layer", layer) and link(list, list_of(world, list)[world[layer][cell]]) or ""
end

---@param world World
---@param entry table an empire, province or faith
---@return string link to the town at its cell, unless that only stands for one outside a zoom
local function seat_of(world, entry)
  return entry.beyond and "" or link_at(world, "town", "towns", entry.cell)
end

---@param world World
---@param cells Cells
---@param layer string
---@param list string
---@param least? number the share of the cells below which one is left out
---@return string links to those that hold these cells, the largest first
local function holders(world, cells, layer, list, least)
  local found, named = {}, {}
  if defined("layer", layer) then
    for id, hexes in pairs(cells:tally(world[layer])) do
      local entry = list_of(world, list)[id]
      if entry and hexes >= #cells * (least or LEAST_SHARE) then
        found[#found + 1] = { entry = entry, hexes = hexes }
      end
    end
  end
  table.sort(found, function(a, b) return a.hexes > b.hexes end)
  for place = 1, math.min(#found, MOST_NAMED) do named[place] = link(list, found[place].entry) end
  return table.concat(named, ", ") .. (#found > #named and (" and %d more"):format(#found - #named) or "")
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

---@param rulers table[] in order
---@param government table?
---@return string[][]
local function ruler_rows(rulers, government)
  local is_elective = government and government.succession == "election"
  local rows = { { "Ruler", "Reign", "Dynasty", "Character" } }
  for _, ruler in ipairs(rulers) do
    local traits = {}
    for place, trait in ipairs(ruler.traits) do traits[place] = trait.title or trait.name end
    local years = ruler.ended and ("%d to %d"):format(ruler.began, ruler.ended) or "since " .. ruler.began
    rows[#rows + 1] = {
      plain(ruler.title), years .. (ruler.fate == "overthrow" and ", overthrown" or ""),
      is_elective and "" or plain(ruler.dynasty), plain(table.concat(traits, ", ")),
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
---@return string[][] facts each a label and Markdown, which may be empty
local function facts_of(world, empire, land)
  local parent, town = world.empires[empire.parent], seat_of(world, empire)
  local origin = parent and parent.name and ", from " .. link("empires", parent) or ""
  local facts = { { "Founded", empire.founded .. origin } }
  if not land then
    local peak = empire.peak and (", having held %d hexes at most"):format(empire.peak) or ""
    facts[2] = { "Fell", tostring(empire.fell) .. peak }
    return facts
  end
  local around, provinces = land:expand():where(world.empire:ne(empire.id)), {}
  for _, province in ipairs(list_of(world, "provinces")) do
    provinces[#provinces + 1] = province.empire == empire.id and link("provinces", province) or nil
  end
  for _, fact in ipairs {
    { "Land", #land .. " hexes" },
    { "Capital", town ~= "" and town or plain(empire.capital) .. (empire.beyond and ", beyond the map" or "") },
    { "Provinces", table.concat(provinces, ", ") },
    { "Peoples", holders(world, land, "culture", "cultures") }, { "Faiths", holders(world, land, "faith", "faiths") },
    { "Lies on", holders(world, land, "place", "places") },
    { "Rivers and ranges", holders(world, land, "landmark", "places", 0) },
    { "Neighbours", holders(world, around, "empire", "empires", 0) },
  } do
    facts[#facts + 1] = fact
  end
  return facts
end

---@param world World
---@param file OutputFile
local function write_realms(world, file)
  local lands, history_of = areas(world, "empire"), history.of_realms(world)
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
    local line = rulers[empire.id] or {}
    table.sort(line, function(a, b) return a.began < b.began end)
    for _, facts in ipairs { facts_of(world, empire, land), history_of(empire, line) } do
      for _, fact in ipairs(facts) do
        if fact[2] ~= "" then file:write("- **", fact[1], ":** ", fact[2], "\n") end
      end
    end
    section(file, nil, ruler_rows(line, empire.government))
    section(file, nil, town_rows(world, towns[empire.id] or {}))
  end
  section(file, "## Towns of no realm", town_rows(world, towns[0] or {}))
end

---@param world World
---@return string[][]
local function province_rows(world)
  local rows, lands = { { "Province", "Hexes", "Seat", "People", "Realm", "Before that" } }, areas(world, "province")
  for _, province in ipairs(entries(world, "provinces")) do
    local former = link("empires", world.empires[province.former], "name")
    rows[#rows + 1] = {
      anchored("provinces", province), tostring(#(lands[province.id] or {})),
      seat_of(world, province), link("cultures", list_of(world, "cultures")[province.culture]),
      link("empires", world.empires[province.empire], "name"),
      former ~= "" and ("%s, until %s"):format(former, province.taken) or "",
    }
  end
  return rows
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
      anchored("faiths", faith), tostring(faith.founded), seat_of(world, faith),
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
  doc = "gazetteer.md: every realm with its history, rulers and towns; the wars, provinces, peoples and named places.",
  write = function(world, out)
    local file = out:file("gazetteer.md")
    file:write("# A Gazetteer of ", plain(naming.title(world)), "\n\n*In the year ", world.turn, ".*\n")
    write_realms(world, file)
    section(file, "## Wars", history.war_rows(world))
    if defined("family", "provinces") then section(file, "## Provinces", province_rows(world)) end
    write_peoples(world, file)
    write_places(world, file)
    file:write("\n<!-- wgsim ", out:origin(), " -->\n")
  end,
}
