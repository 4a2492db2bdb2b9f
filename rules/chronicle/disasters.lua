-- Of the many disasters of every turn, finds the few that people would remember.
if not defined("family", "empires") then return end

define.event "great_disaster" {
  doc = "A `disaster` held `hexes` of `empire`'s land around `cell`: the worst of its kind in a long while.",
}
define.event "capital_destroyed" { doc = "A `disaster` took the last house of `city`, the capital of `empire`." }

local LOOK_EVERY = 5   -- turns; a sudden rise is looked at whenever it comes
local SUDDEN = 3       -- times the usual number of hexes
local SMOOTHING = 0.1  -- of that number
local EARLY_TURNS = 30 -- in which each kind only sets its first record,
local OUTSTANDING = 4  -- unless it reaches this many times `least_disaster`
local MARGIN = 1.25    -- by which the next must beat a record
local SAME_SPELL = 10  -- turns after a record in which a new one is the same disaster still growing,
local FAR_WORSE = 2    -- unless it is this many times as large

define.layer "_struck" { doc = "False between uses.", type = "boolean", changes = true, export = false }

---@param world World
---@param event table
---@param memory table
local function look(world, event, memory)
  local t, struck = tuning.chronicle, event.cells:where(world.empire:gt(0))
  local radius = clamp(round(t.disaster_radius), 1, 10)
  struck:set(world._struck, 1)
  local cell = struck:best(world._struck:disk_sum(radius))
  local near = cell and world:cells(world:disk(cell, radius)):where(world._struck)
  struck:set(world._struck, 0)
  if not (cell and near) then return end
  local hexes = near:tally(world.empire)[world.empire[cell]]
  local record = memory.record * 0.5 ^ ((world.turn - memory.turn) / math.max(t.disaster_memory, 1))
  if hexes < t.least_disaster or hexes <= record then return end
  local again = memory.told and world.turn - memory.told <= SAME_SPELL and hexes < record * FAR_WORSE
  memory.record, memory.turn = hexes * MARGIN, world.turn
  if again or world.turn <= EARLY_TURNS and hexes < t.least_disaster * OUTSTANDING then return end
  memory.told = world.turn
  world:emit("great_disaster", {
    disaster = event.disaster, cause = event.disaster.name, cell = cell, hexes = hexes, empire = world.empire[cell],
  })
end

define.hook "_great_disasters" {
  on = "disaster_struck",
  run = function(world, event)
    world.state.worst_disasters = world.state.worst_disasters or {}
    local worst, name = world.state.worst_disasters, event.disaster.name
    worst[name] = worst[name] or { record = 0, turn = 0, usual = 0 }
    local memory = worst[name]
    memory.last = world.turn
    if event.hexes < tuning.chronicle.least_disaster then return end
    if world.turn % LOOK_EVERY == 0 or event.hexes > memory.usual * SUDDEN then look(world, event, memory) end
    memory.usual = memory.usual + (event.hexes - memory.usual) * SMOOTHING
  end,
}

define.hook "_destroyed_capitals" {
  on = "village_destroyed",
  run = function(world, event)
    if not defined("disaster", event.cause) then return end
    for _, cell in ipairs(event.cells:array()) do
      local empire = world.empires[world.empire[cell]]
      if empire and empire.cell == cell then
        world:emit("capital_destroyed", {
          disaster = rules.disaster[event.cause], cause = event.cause, cell = cell, empire = empire.id,
          city = empire.capital,
        })
      end
    end
  end,
}
