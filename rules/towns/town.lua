-- What the other files of the family ask about a town, and do to one.
local towns = { MOST_PEOPLE = 10000000, HARVEST_TURNS = 7, CENSUS_TURNS = 14 }

---@class Established what a town that was founded full-grown came with
---@field people integer
---@field houses integer
---@field usual number? the people of one house by the rules, at its first census

---@class Town: Entry.towns
---@field _houses integer? at the last census
---@field _natural integer? the size that those gave
---@field _imported Established?

---@param share number a chance, or a share of what is left, for each harvest
---@return number share the same for each census
function towns.per_census(share)
  return 1 - (1 - share) ^ (towns.CENSUS_TURNS / towns.HARVEST_TURNS)
end

---@param world World
---@return Cells
function towns.standing(world)
  return world:cells(world.townsfolk:gt(0))
end

---@param world World
---@param cell integer
---@return table? empire the one that holds the hex
function towns.owner(world, cell)
  return defined("family", "empires") and world.empires[world.empire[cell]] or nil
end

---@param world World
---@param cell integer
---@return table? empire the one whose capital the hex is
function towns.ruled_from(world, cell)
  local empire = towns.owner(world, cell)
  return empire and empire.cell == cell and not empire.beyond and empire or nil
end

---@param world World
---@return Expr share of a full harvest that the warmth of the hex allows
function towns.climate(world)
  return world.temperature:curve(tuning.towns.warmth)
end

---@param population integer
---@return string
function towns.rank(population)
  local t = tuning.towns
  return population >= t.great_city and "great_city" or population >= t.city and "city"
    or population > 0 and "town" or "ruin"
end

---Keeps the entry and the layers in step.
---@param world World
---@param town Town
---@param population integer
function towns.resize(world, town, population)
  local rank = towns.rank(population)
  if rank ~= town.rank then world.town_rank[town.cell], town.rank = rank, rank end
  if population > town.peak then town.peak = population end
  world.townsfolk[town.cell], town.population = population, population
end

---A script may have written any id into the layer, so the entry must agree.
---@param world World
---@param cell integer
---@return Town? town or ruin
function towns.in_hex(world, cell)
  local town = world.towns[world.town[cell]]
  return town and town.cell == cell and town or nil
end

---@param world World
---@param cells Cells
---@return Town[] towns those that stand there
function towns.among(world, cells)
  local found = {}
  for cell in cells:where(world.townsfolk:gt(0)):each() do found[#found + 1] = towns.in_hex(world, cell) end
  return found
end

---The list is what counts, so this undoes whatever a script has written to the towns' layers.
---@param world World
---@return Cells standing
function towns.restore_layers(world)
  local cells, ids, count = {}, {}, 0
  for id, town in world.towns:each() do
    if not town.abandoned then
      count = count + 1
      cells[count], ids[count] = town.cell, id
    end
  end
  local standing = world:cells(cells)
  local held, people = standing:values(world.town), standing:values(world.townsfolk)
  for place = 1, count do
    if held[place] ~= ids[place] then world.town[cells[place]] = ids[place] end
    if people[place] == 0 then world.townsfolk[cells[place]] = world.towns[ids[place]].population end
  end
  local peopled = towns.standing(world)
  if #peopled > count then peopled:where(world.town:field("cell"):ne(world.here)):set(world.townsfolk, 0) end
  return standing
end

---Emits an event with what every tale of a town needs.
---@param world World
---@param event string
---@param town Town
---@param data table
---@return table data
function towns.announce(world, event, town, data)
  local owner = towns.owner(world, town.cell)
  data.town, data.name, data.cell, data.population = town.id, town.name, town.cell, town.population
  data.empire = owner and owner.id
  world:emit(event, data)
  return data
end

return towns
