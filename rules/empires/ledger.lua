-- Keeps the list true to the map. Every change of owner passes through here, whoever made it, so the events that
-- follow from one cannot disagree with the map.
local arguments = require "common.arguments"
local capitals = require "empires.capitals"
local swatches = require "empires.swatches"
local register = require "empires.register"
local wars = require "empires.wars"

local ledger = {}

---@alias Transfer { from: integer, to: integer, hexes: integer, cell: integer }

---@param empire Empire?
---@param hexes integer
local function resize(empire, hexes)
  if not empire then return end
  empire._hexes = empire._hexes + hexes
  empire.size = empire._hexes
end

---Counts the new owners of these hexes. The sizes are true when this returns; call `ledger.settle` next.
---@param world World
---@param cells Cells each once
---@return Transfer[]
function ledger.count(world, cells)
  local transfers, empires = cells:transfers(world._empire_counted, world.empire), world.empires
  for _, transfer in ipairs(transfers) do
    local winner = empires[transfer.to]
    if transfer.to ~= 0 and (not winner or winner.forgotten) then
      fail(("world.empire holds %d at cell %d, but there is no such empire: found one with world:found_empire")
        :format(transfer.to, transfer.cell))
    end
    resize(empires[transfer.from], -transfer.hexes)
    resize(winner, transfer.hexes)
  end
  cells:set(world._empire_counted, world.empire)
  return transfers
end

---@param world World
---@param empire Empire
---@param transfer Transfer one that it lost in
---@param cause string
local function fall(world, empire, transfer, cause)
  local open = not defined("family", "wars") and empire._wars or {}
  register.strike_off(world, empire)
  local war = not defined("family", "wars") and wars.after_fall(world, empire.id, open, transfer.to)
  world:emit("empire_fell", {
    empire = empire.id, rival = transfer.to > 0 and transfer.to or nil, cell = transfer.cell, cause = cause,
    since = war and war.since or nil, hexes = war and war.hexes or nil,
  })
end

---Draws the consequences of transfers: wars, falls and lost capitals.
---@param world World
---@param transfers Transfer[]
---@param cause string
function ledger.settle(world, transfers, cause)
  local empires, owner = world.empires, world.empire
  for _, transfer in ipairs(transfers) do
    local winner, loser = empires[transfer.to], empires[transfer.from]
    if winner and winner.size > winner.peak then winner.peak = winner.size end
    if winner and winner._exiled and owner[winner.cell] == winner.id then winner._exiled = nil end
    if winner and winner.fell and winner.size > 0 then
      register.revive(world, winner)
      if owner[winner.cell] ~= winner.id then capitals.choose(world, winner) end
      world:emit("empire_restored", { empire = winner.id, cell = winner.cell, cause = cause })
    end
    if winner and loser and cause == "war" then
      if not defined("family", "wars") then wars.conquest(world, winner, loser, transfer) end
      world:emit("land_taken", { empire = winner.id, rival = loser.id, hexes = transfer.hexes, cell = transfer.cell })
    end
  end
  for _, transfer in ipairs(transfers) do
    local loser = empires[transfer.from]
    if loser and not loser.fell then
      if loser.size == 0 then
        fall(world, loser, transfer, cause)
      elseif world._empire_counted[loser.cell] ~= loser.id and owner[loser.cell] ~= loser.id then
        capitals.lose(world, loser, cause)
      end
    end
  end
end

---Counts hexes that have just been taken by force, and tells of the towns among them.
---@param world World
---@param cells Cells each once
---@return Transfer[]
function ledger.count_conquests(world, cells)
  local before, taken = world._empire_counted, {}
  local towns = defined("layer", "townsfolk") and cells:where(world.townsfolk:gt(0) & before:ne(0, world.empire))
  for place, cell in ipairs(towns or {}) do
    taken[place] = { cell = cell, rival = before[cell], empire = world.empire[cell] }
  end
  local transfers = ledger.count(world, cells)
  for _, data in ipairs(taken) do world:emit("town_taken", data) end
  return transfers
end

---Adds an empire to the list, and gives it land.
---@param world World
---@param entry table with at least a `cell`
---@param cells Cells its land
---@param data table the event's other fields, with a `cause`
---@param split? boolean whether the event is `empire_split`, and not `empire_founded`
---@return Empire
function ledger.found(world, entry, cells, data, split)
  local empire = register.add(world, entry)
  cells:set(world.empire, empire.id)
  local transfers = ledger.count(world, cells)
  register.weigh(world, empire)
  swatches.choose(world, empire, cells)
  data.empire, data.cell, empire.peak = empire.id, empire.cell, empire.size
  world:emit(split and "empire_split" or "empire_founded", data)
  ledger.settle(world, transfers, split and "split" or data.cause)
  return empire
end

---Catches up with whatever scripts have written to the layer, or added to the list.
---@param world World
function ledger.reconcile(world)
  local changed = world:cells(world.empire:ne(world._empire_counted))
  if #changed == 0 and register.state(world).enrolled == #world.empires then return end
  changed:where(~world.surface.land):set(world.empire, 0)
  local added = register.enrol(world)
  local transfers = ledger.count(world, changed)
  for _, empire in ipairs(added) do
    if empire.size == 0 then
      register.strike_off(world, empire)
    else
      if world.empire[empire.cell] ~= empire.id then capitals.choose(world, empire) end
      if not empire._swatch then swatches.choose(world, empire) end
      world:emit("empire_founded", { empire = empire.id, cell = empire.cell, cause = "script" })
    end
  end
  ledger.settle(world, transfers, "script")
end

define.action "give_land" {
  doc = "world:give_land(cells, empire, cause) gives it those that are land. Capitals move and empires fall at once.",
  run = function(world, given, to, cause)
    local cells, empire = arguments.cells(world, given), arguments.entry(world, "empires", to)
    if empire.forgotten then return nil, "the empire is forgotten" end
    if #cells == 0 then return true end
    ledger.reconcile(world)
    cells = cells:where(world.surface.land)
    cells:set(world.empire, empire.id)
    ledger.settle(world, ledger.count(world, cells), cause or "script")
    return true
  end,
}

return ledger
