-- The first empires, and those that scripts found.
local arguments = require "common.arguments"
local ledger = require "empires.ledger"
local survey = require "empires.survey"

local FIELDS = {
  cell = true, cells = true, name = true, title = true, capital = true, culture = true, city_state = true,
}

---@param world World
---@param name string
---@return table[]
local function list_of(world, name)
  return defined("list", name) and world[name] or {}
end

---@param world World
---@param cell integer
local function give_village(world, cell)
  local weight = tuning.couplings.first_villages
  if weight <= 0 or not defined("action", "found_village") then return end
  world:found_village({ cell }, nil, clamp(round(weight * tuning.villages.first_houses), 1, tuning.villages.max_houses))
end

---@param world World
---@param entry table
---@param cause string
local function seat(world, entry, cause)
  local cell = entry.cell
  if not world.surface[cell].land or world.empire[cell] ~= 0 then return end
  give_village(world, cell)
  ledger.found(world, entry, world:cells { cell }, { cause = cause })
end

define.stage "first_empires" {
  doc = "Founds an empire at each start, or else at each culture's centre, and at each city state.",
  after = { "culture_spread", "ruins" },
  run = function(world)
    survey.land(world)
    ledger.reconcile(world)
    if world._import and world.empires[1] then return end
    local starts, city_states = list_of(world, "starts"), list_of(world, "city_states")
    for _, start in ipairs(starts) do
      local declared = start.player and start or {}
      seat(world, {
        cell = start.cell, name = start.name, title = declared.title, capital = declared.capital,
        color = declared.color,
      }, "start")
    end
    if #starts == 0 then
      for _, culture in ipairs(list_of(world, "cultures")) do
        seat(world, { cell = culture.cell, culture = culture.id }, "start")
      end
    end
    for place = 1, round(#city_states * clamp(tuning.couplings.city_states, 0, 1)) do
      local city = city_states[place]
      seat(world, { cell = city.cell, name = city.name, capital = city.name, city_state = true }, "city_state")
    end
  end,
}

define.hook "_renamed_starts" {
  doc = "A start or a city state keeps the name of the empire that began there.",
  on = "renamed",
  run = function(world, event)
    if event.list ~= "empires" or event.entry.founded ~= 0 then return end
    for _, site in ipairs(list_of(world, event.entry.city_state and "city_states" or "starts")) do
      if site.name == event.former then site.name = event.entry.name end
    end
  end,
}

define.action "found_empire" {
  doc = "world:found_empire { cell, cells, name, title, capital, culture, city_state } returns the new empire.",
  run = function(world, given)
    if type(given) ~= "table" then error('found_empire takes a table, such as { cell = 40, name = "Ur" }', 0) end
    local entry = {}
    for field, value in pairs(given) do
      if not FIELDS[field] then
        error(('found_empire has no field "%s". It has cell, cells, name, title, capital, culture and city_state')
          :format(field), 0)
      end
      entry[field] = field ~= "cells" and value or nil
    end
    if not (given.cell or given.cells) then error("found_empire needs a cell, or cells", 0) end
    ledger.reconcile(world)
    local land = arguments.cells(world, given.cells or given.cell)
    if given.cell then
      local capital = arguments.cells(world, given.cell)
      if #capital ~= 1 or not world.surface[capital[1]].land then
        error("an empire's cell must be one hex of land", 0)
      end
      entry.cell, land = capital[1], (capital .. land):unique()
    end
    land = land:where(world.surface.land)
    entry.cell = entry.cell or land:best(world.population) or error("an empire needs at least one hex of land", 0)
    return ledger.found(world, entry, land, { cause = "script" })
  end,
}
