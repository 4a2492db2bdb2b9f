-- A village that lasts becomes a town, and a town that loses its last house becomes a ruin.
local arguments = require "common.arguments"
local towns = require "towns.town"

local founding = {}

local WIDEST_SPACING = 32
local WEAK_TURNS = 7 -- after a famine or plague, in which a town's ruin is put down to it

---Founds a town, or brings the ruin in the hex back to life under its old name.
---@param world World
---@param cell integer
---@param people? integer
---@param name? string
---@return Town
function founding.found(world, cell, people, name)
  local town, empire = towns.in_hex(world, cell), towns.ruled_from(world, cell)
  local data = { cause = town and "resettled" or empire and "capital" or "village", since = town and town.abandoned }
  town = town or world.towns:add { cell = cell, founded = world.turn, population = 0, peak = 0 }
  town.name = name or empire and empire.capital or town.name
    or defined("action", "name_settlement") and world:name_settlement(cell) or "Town " .. town.id
  town.abandoned, town.cause, world.town[cell] = nil, nil, town.id
  if defined("family", "empires") then town.empire = world.empire[cell] > 0 and world.empire[cell] or nil end
  towns.resize(world, town, people or math.max(round(world.houses[cell] * tuning.towns.people_per_house / 2), 1))
  towns.announce(world, "town_founded", town, data)
  return town
end

local FIELDS = { name = "string", population = "number", established = "boolean" }

define.action "found_town" {
  doc = "world:found_town(cell, { name, population, established }) returns the new town, or nil and why not.",
  run = function(world, where, given)
    local cell, fields = arguments.cell(world, where), arguments.fields("found_town", given, FIELDS)
    local people = fields.population and arguments.whole("population", fields.population)
    if people and (people < 1 or people > towns.MOST_PEOPLE) then
      error(("population must be from 1 to %d, not %d"):format(towns.MOST_PEOPLE, people), 0)
    end
    local there = towns.in_hex(world, cell)
    if there and not there.abandoned then return nil, "a town stands there already" end
    if world.houses[cell] == 0 then world:found_village(cell) end
    if world.houses[cell] == 0 then return nil, "no village can stand there" end
    if fields.name and defined("action", "name_settlement") then world:name_settlement(cell, fields.name) end
    local houses, town = world.houses[cell], founding.found(world, cell, people, fields.name)
    if fields.established then town._imported = { people = people or town.population, houses = houses } end
    return town
  end,
}

---@param world World
---@param cells Cells
---@param cause string
function founding.abandon(world, cells, cause)
  for _, town in ipairs(towns.among(world, cells:where(world.houses:is(0)))) do
    local last = town.suffered
    local because = last and world.turn - (last.ended or world.turn) <= WEAK_TURNS and last.id or nil
    town.abandoned, town.factors, town.empire, world._town_harvest[town.cell] = world.turn, nil, nil, 0
    town.cause = type(cause) == "string" and cause or "script"
    towns.resize(world, town, 0)
    towns.announce(world, "town_abandoned", town, {
      cause = cause, peak = town.peak, founded = town.founded, because = because,
    })
  end
end

---@param world World
---@param rng Rng
function founding.villages(world, rng)
  local t = tuning.towns
  local scale = math.max(world.cell_count / t.spacing_hexes, 1)
  local spacing = clamp(round(t.spacing * math.sqrt(scale)), 1, WIDEST_SPACING)
  local large = world:cells(world.houses:ge(t.least_houses))
  local clear = world.townsfolk:disk_max(spacing):is(0)
  local is_fed = chance("towns.climate", towns.climate(world) ^ t.food)
  local hopeful = large:where(world.town:gt(0) & world.townsfolk:is(0))
    .. large:sample(towns.per_census(t.founding_chance / scale), rng):where(clear & is_fed):sort(-world.population)
  for cell in hopeful:each() do
    if world.townsfolk[cell] == 0 and (world.town[cell] > 0 or clear[cell]) then founding.found(world, cell) end
  end
end

define.hook "town_ruins" {
  doc = "Abandons the towns whose villages are destroyed.",
  on = "village_destroyed",
  run = function(world, event) founding.abandon(world, event.cells, event.cause) end,
}

define.hook "_renamed_towns" {
  doc = "An empire that moves to a renamed town calls its capital by the new name.",
  on = "renamed",
  run = function(world, event)
    if event.list == "towns" and defined("action", "name_settlement") then
      world:name_settlement(event.entry.cell, event.entry.name)
    end
  end,
}

return founding
