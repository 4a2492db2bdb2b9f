-- Every capital is a standing town. A court that has lost its town moves to the largest that it has, or builds one.
local founding = require "towns.founding"

if not defined("family", "empires") then return end

local RETRY_TURNS = 10 -- where no hex of a realm can bear a village, or a script has moved a capital

---@param world World
---@param empire Empire
---@return integer? cell
local function new_seat(world, empire)
  local land = world:cells(world.empire:is(empire.id))
  local town, people = land:best(world.townsfolk)
  if town and people > 0 then return town end
  return (land:where(~world.tile.destroys_villages):best(world.population + world.tile.houses * 10 + world.houses))
end

---@param world World
---@param cell integer of a village
---@return boolean
local function would_be_settled(world, cell)
  local villages = world:cells(world:disk(cell, tuning.villages.spacing)):count(world.houses:gt(0))
  return villages == 1 and world.tile[cell].attracts_settlers
end

define.event "_court_unseated" { doc = "No hex of an `empire` can bear a town." }

---@param world World
local function seat_courts(world)
  local townsfolk, kept, seats, unseated = world.townsfolk, world.village_kept, {}, {}
  local builds = tuning.couplings.first_villages > 0 and defined("action", "found_village")
  for _, empire in ipairs(world:empires_living()) do
    local cell = empire.cell
    if townsfolk[cell] == 0 and not empire.beyond then
      local is_lost = world.town[cell] > 0 or world.tile[cell].destroys_villages
      local site = is_lost and new_seat(world, empire) or cell
      if site ~= cell then world:move_capital(empire, site) end
      local is_new = builds and world.houses[site] == 0 and #world:found_village(site) > 0
      if townsfolk[site] == 0 and world.houses[site] > 0 then
        founding.found(world, site)._camp = is_new and not would_be_settled(world, site) or nil
      end
      if world.tile[site].destroys_villages then table.insert(unseated, empire.id) end
      cell = site
    end
    seats[cell] = true
    if not kept[cell] then kept[cell] = true end
  end
  for cell in world:cells(kept):each() do
    if not seats[cell] then
      kept[cell] = false
      -- What was built only for the court goes with it, or a long history would crowd the land.
      if (world.towns[world.town[cell]] or {})._camp then world:add_houses(cell, -world.houses[cell], "court") end
    end
  end
  for _, id in ipairs(unseated) do world:emit("_court_unseated", { empire = id }) end
end

define.stage "first_towns" { doc = "Makes towns of the first capitals.", after = "first_empires", run = seat_courts }

define.hook "_moved_courts" {
  on = { "empire_founded", "empire_split", "empire_restored", "empire_fell", "capital_lost", "town_abandoned" },
  run = function(world) world.state._courts_have_moved = true end,
}

define.hook "town_capitals" {
  doc = "Sees that every capital is a standing town.",
  on = { "turn", "_edited" },
  run = function(world, event)
    if event.kind == "turn" and world.turn % RETRY_TURNS > 0 and not world.state._courts_have_moved then return end
    world.state._courts_have_moved = nil
    seat_courts(world)
  end,
}
