-- Famine, plague and any other disaster with a `towns` field: how it begins in a town, whom it kills, and its end.
local arguments = require "common.arguments"
local towns = require "towns.town"

local hardship = {}

local CROWD = 10000 -- the people for whom `crowding` is the chance

define.event "harvest_failed" { doc = "A `town` lost a `share` of its usual harvest. `cause` is a disaster, or land." }
define.event "town_stricken" {
  doc = "A `disaster` began in a `town`, perhaps brought `by` road or sea from a `source`.",
}
define.event "town_relieved" { doc = "A `disaster` left a `town`, where it had killed `dead` people `since` it began." }
define.event "outbreak_ended" {
  doc = "A `disaster` that began in a `town` ended, having killed `dead` in many `towns`.",
}
define.event "town_suffers" { doc = "A `disaster` acted in a `town` this turn." }

---@class Suffering
---@field cause string the disaster's name
---@field turn integer when it began
---@field dead integer
---@field id integer? of its entry in the chronicle
---@field ended integer?
---@field _outbreak string

---@class Outbreak a disaster in one town, and in all that it reached from there
---@field disaster table
---@field town integer the first
---@field since integer
---@field id integer?
---@field towns integer
---@field dead integer
---@field stricken integer[] the ids of the towns that it is still in

---@param world World
---@return table<string, Outbreak>
local function outbreaks(world)
  world.state._outbreaks = world.state._outbreaks or {}
  return world.state._outbreaks
end

---@param world World
---@param town Town
---@param disaster table
---@param data table for the event
local function begin(world, town, disaster, data)
  local brought = data.source and world.towns[data.source].suffered
  local key = brought and brought._outbreak or ("%s %d %d"):format(disaster.name, town.id, world.turn)
  local outbreak = outbreaks(world)[key]
    or { disaster = disaster, town = town.id, since = world.turn, towns = 0, dead = 0, stricken = {} }
  outbreaks(world)[key], outbreak.towns = outbreak, outbreak.towns + 1
  table.insert(outbreak.stricken, town.id)
  local suffered = { cause = disaster.name, turn = world.turn, dead = 0, _outbreak = key }
  town.suffered, data.disaster, data.cause = suffered, disaster, disaster.name
  if brought then data.source_name, data.because = world.towns[data.source].name, brought.id or outbreak.id end
  suffered.id = towns.announce(world, "town_stricken", town, data).id
  if not brought then outbreak.id = suffered.id end
end

---@param world World
---@param town Town
---@param disaster table
---@return boolean
local function is_spared(world, town, disaster)
  local last = town.suffered
  if not last then return false end
  return not last.ended or last.cause == disaster.name and world.turn < last.ended + disaster.towns.respite
end

---@param world World
---@param town Town
---@param disaster table
---@param data table for the event
local function strike(world, town, disaster, data)
  if town.abandoned or is_spared(world, town, disaster) then return end
  world:start_disaster(disaster, town.cell)
  if world.disaster[town.cell] == disaster then begin(world, town, disaster, data) end
end

local FIELDS = { source = "number", by = "string" }

define.action "strike_town" {
  doc = "world:strike_town(town, disaster, { source, by }) starts it there, unless the town has lately had it.",
  run = function(world, town, name, given)
    local disaster, fields = arguments.rule("disaster", name), arguments.fields("strike_town", given, FIELDS)
    if not disaster then return end
    if not disaster.towns then error(('the disaster "%s" has no `towns`'):format(disaster.name), 0) end
    local source = fields.source and arguments.entry(world, "towns", fields.source)
    strike(world, arguments.entry(world, "towns", town), disaster, { source = source and source.id, by = fields.by })
  end,
}

---@param world World
---@param town Town
---@return string cause the disaster that spoils most of its hexes, or else "land"
local function blight_of(world, town)
  local cause, most = "land", 0
  local fields = world:cells(world:disk(town.cell, 1))
  for name, hexes in pairs(fields:tally(world.disaster, world.disaster.spoils_harvest)) do
    if hexes > most then cause, most = name, hexes end
  end
  return cause
end

---Starts the disasters that follow from a town's harvest and its crowds.
---@param world World
---@param cells Cells of the towns
---@param shortfall Expr the share of the usual harvest that is lost this turn
function hardship.harvest(world, cells, shortfall)
  for _, disaster in ipairs(rules.disaster) do
    local how = disaster.towns
    if how and how.hunger > 0 then
      -- All are measured first, since one town's disaster may change what its neighbour reaps.
      local hungry, failures = towns.among(world, cells:where(shortfall:ge(how.hunger))), {}
      for place, town in ipairs(hungry) do
        failures[place] = not is_spared(world, town, disaster)
          and { cause = blight_of(world, town), share = shortfall[town.cell] }
      end
      for place, town in ipairs(hungry) do
        local failure = failures[place]
        if failure then
          strike(world, town, disaster, { because = towns.announce(world, "harvest_failed", town, failure).id })
        end
      end
    end
    if how and how.crowding > 0 then
      local sickens = chance(disaster.name .. ".crowding", world.townsfolk * (how.crowding / CROWD))
      for _, town in ipairs(towns.among(world, cells:where(sickens))) do strike(world, town, disaster, {}) end
    end
  end
end

define.hook "town_deaths" {
  doc = "Famine and plague kill townsfolk.",
  on = "disaster_struck",
  run = function(world, event, rng)
    local disaster = event.disaster
    if not disaster.towns then return end
    for _, town in ipairs(towns.among(world, event.cells)) do
      local cell = town.cell
      if not town.suffered or town.suffered.ended then begin(world, town, disaster, {}) end -- a script started it
      if town.suffered.cause == disaster.name then
        local dead = math.min(round(town.population * disaster.towns.kills), town.population - 1)
        towns.resize(world, town, town.population - dead)
        town.suffered.dead = town.suffered.dead + dead
        world:emit("town_suffers", { town = town.id, disaster = disaster })
      end
      if world.disaster[cell] == disaster and rng:chance(disaster.towns.put_out) then
        world.disaster[cell], world.disaster_age[cell] = "none", 0
      end
    end
  end,
}

---@param world World
---@param outbreak Outbreak
---@param town Town
---@return boolean over
local function relieve(world, outbreak, town)
  local suffered, disaster = town.suffered, world.disaster[town.cell] ---@cast suffered Suffering
  if disaster and disaster.name == suffered.cause then return false end
  suffered.ended, suffered._outbreak, outbreak.dead = world.turn, nil, outbreak.dead + suffered.dead
  if not town.abandoned then
    towns.announce(world, "town_relieved", town, {
      disaster = outbreak.disaster, cause = suffered.cause, dead = suffered.dead, since = suffered.turn,
      because = suffered.id,
    })
  end
  return true
end

define.system "outbreak_ends" {
  doc = "Tells of the end of famines and plagues.",
  after = "disasters",
  run = function(world)
    for key, outbreak in pairs(outbreaks(world)) do
      for place = #outbreak.stricken, 1, -1 do
        if relieve(world, outbreak, world.towns[outbreak.stricken[place]]) then
          table.remove(outbreak.stricken, place)
        end
      end
      if #outbreak.stricken == 0 then
        outbreaks(world)[key] = nil
        if outbreak.towns > 1 then
          towns.announce(world, "outbreak_ended", world.towns[outbreak.town], {
            disaster = outbreak.disaster, cause = outbreak.disaster.name, towns = outbreak.towns, dead = outbreak.dead,
            since = outbreak.since, because = outbreak.id,
          })
        end
      end
    end
  end,
}

define.hook "_zoomed_outbreaks" {
  on = "zoomed",
  run = function(world)
    for key, outbreak in pairs(outbreaks(world)) do
      local stricken = {}
      for _, id in ipairs(outbreak.stricken) do
        stricken[#stricken + 1] = not world.towns[id].forgotten and id or nil
      end
      outbreak.stricken = stricken
      if world.towns[outbreak.town].forgotten then outbreak.town = stricken[1] end
      if not outbreak.town then outbreaks(world)[key] = nil end
    end
  end,
}

return hardship
