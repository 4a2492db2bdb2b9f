-- What the exports that list hexes share. They go through the map a piece at a time, so their memory stays small.
local hexes = {}

local PIECE = 8192

---@param world World
---@return fun(): Cells?, integer pieces each a run of cells, and the first of them
function hexes.pieces(world)
  local first = -PIECE
  return function()
    first = first + PIECE
    if first < world.cell_count then return world.all:slice(first + 1, first + PIECE), first end
    return nil, first
  end
end

---@param world World
---@param y integer
---@return Cells
function hexes.row(world, y)
  return world.all:slice(y * world.columns + 1, (y + 1) * world.columns)
end

---@param layer Rule
---@return string[]? names by the number that the layer holds; index 0 is "none"
function hexes.names(layer)
  local names = { [0] = "none" }
  for id, item in ipairs(layer.of and rules[layer.of.name] or layer.names or {}) do
    names[id] = layer.of and item.name or item
  end
  return (layer.of or layer.names) and names or nil
end

---@class Column
---@field name string
---@field texts fun(cells: Cells): string[]

---One for each exported layer.
---@param world World
---@param quote fun(text: string): string
---@return Column[]
function hexes.columns(world, quote)
  local columns = {}
  for _, layer in ipairs(rules.layer) do
    if layer.export then
      local stored = layer.value and world:snapshot(world[layer.name]) or world[layer.name]
      local numbers, names = stored + 0, hexes.names(layer)
      local known = layer.type == "boolean" and { [0] = "false", "true" } or {}
      for id, name in pairs(names or {}) do known[id] = quote(name) end
      local function texts(cells)
        local values, seen = cells:values(numbers), (names or layer.type == "boolean") and known or {}
        for index = 1, #values do
          local value = values[index]
          seen[value] = seen[value] or (value % 1 == 0 and json(value) or json(tonumber(("%.7g"):format(value))))
          values[index] = seen[value]
        end
        return values
      end
      columns[#columns + 1] = { name = layer.name, texts = texts }
    end
  end
  return columns
end

---The exported layers that hold ids of a list's entries.
---@return table<string, string> lists by layer
function hexes.id_layers()
  local lists = {}
  for _, layer in ipairs(rules.layer) do
    lists[layer.name] = layer.export and layer.list and layer.list.name or nil
  end
  return lists
end

local SITE_LISTS = { starts = "start", city_states = "city_state", wonders = "wonder", ruins = "ruin" }

---Starts, city states, wonders and ruins, the capitals of living empires, and standing towns.
---@param world World
---@return { kind: string, cell: integer, name: string, team?: integer, population?: number }[]
function hexes.sites(world)
  local sites = {}
  for list, kind in pairs(SITE_LISTS) do
    if defined("list", list) then
      for _, entry in world[list]:each() do
        sites[#sites + 1] = { kind = kind, cell = entry.cell, name = entry.name or "", team = entry.team }
      end
    end
  end
  if defined("family", "empires") then
    for _, empire in world.empires:each() do
      if not (empire.fell or empire.beyond) then
        sites[#sites + 1] = { kind = "capital", cell = empire.cell, name = empire.name or "" }
      end
    end
  end
  if defined("family", "towns") then
    for _, town in world.towns:each() do
      if not town.abandoned then
        sites[#sites + 1] = { kind = "town", cell = town.cell, name = town.name or "", population = town.population }
      end
    end
  end
  return sites
end

return hexes
