-- Keeps the list true to the map. Every change of owner passes through here, whoever made it, so the events that
-- follow from one cannot disagree with the map.
local capitals = require "empires.capitals"
local frontier = require "empires.frontier"
local remember = require "common.remember"
local roll = require "empires.roll"
local wars = require "empires.wars"

local ledger = {}

---@class Transfer the hexes that passed from one owner to another
---@field from integer
---@field to integer
---@field hexes integer
---@field cell integer the first of them

local masks = remember(function(world)
  return { uncounted = world.empire:ne(world._empire_counted), water = ~world.surface.land }
end)

---@param world World
---@param cells Cells
---@return Transfer[]
local function transfers_in(world, cells)
  local before, after, transfers, found = cells:values(world._empire_counted), cells:values(world.empire), {}, {}
  for place = 1, #before do
    local from, to = before[place], after[place]
    local transfer = found[from << 25 | to]
    if transfer then
      transfer.hexes = transfer.hexes + 1
    elseif from ~= to then
      transfer = { from = from, to = to, hexes = 1, cell = cells[place] }
      transfers[#transfers + 1], found[from << 25 | to] = transfer, transfer
    end
  end
  return transfers
end

---@param empire Empire?
---@param hexes integer
local function resize(empire, hexes)
  if not empire then return end
  empire._hexes = empire._hexes + hexes
  empire.size = empire._hexes
end

---@param world World
---@param empire Empire
---@param transfer Transfer one that it lost in
---@param cause string
local function fall(world, empire, transfer, cause)
  roll.strike_off(world, empire)
  local war = wars.after_fall(world, empire.id, transfer.to)
  world:emit("empire_fell", {
    empire = empire.id, rival = transfer.to > 0 and transfer.to or nil, cell = transfer.cell, cause = cause,
    since = war and war.since, hexes = war and war.hexes,
  })
end

---@param world World
---@param empire Empire
---@param cause string
local function lose_capital(world, empire, cause)
  local cell, city, captor = empire.cell, empire.capital, world.empire[empire.cell]
  capitals.move(world, empire)
  world:emit("capital_lost", {
    empire = empire.id, rival = captor > 0 and captor or nil, cell = cell, city = city, cause = cause,
  })
end

---Counts the new owners of these hexes. The list is true when this returns; call `ledger.settle` next.
---@param world World
---@param cells Cells each once, in an order that depends on the world alone
---@return Transfer[]
function ledger.count(world, cells)
  local transfers, empires = transfers_in(world, cells), world.empires
  for _, transfer in ipairs(transfers) do
    if transfer.to > #empires then
      fail(("world.empire holds %d at cell %d, but there is no such empire: found one with world:found_empire")
        :format(transfer.to, transfer.cell))
    end
    resize(empires[transfer.from], -transfer.hexes)
    resize(empires[transfer.to], transfer.hexes)
  end
  cells:set(world._empire_counted, world.empire)
  frontier.touch(world, cells)
  return transfers
end

---Draws the consequences of transfers: wars, falls and lost capitals.
---@param world World
---@param transfers Transfer[]
---@param cause string
function ledger.settle(world, transfers, cause)
  local empires, owner, moves = world.empires, world.empire, tuning.couplings.capitals > 0
  for _, transfer in ipairs(transfers) do
    local winner, loser = empires[transfer.to], empires[transfer.from]
    if winner and winner.size > winner.peak then winner.peak = winner.size end
    if winner and loser and cause == "war" then wars.conquest(world, winner, loser, transfer.hexes, transfer.cell) end
    if winner and winner.fell and winner.size > 0 then
      roll.restore(world, winner)
      if owner[winner.cell] ~= winner.id then capitals.move(world, winner) end
      world:emit("empire_restored", { empire = winner.id, cell = winner.cell, cause = cause })
    end
  end
  for _, transfer in ipairs(transfers) do
    local loser = empires[transfer.from]
    if loser and not loser.fell then
      if loser.size == 0 then
        fall(world, loser, transfer, cause)
      elseif moves and owner[loser.cell] ~= loser.id and world._empire_counted[loser.cell] ~= loser.id then
        lose_capital(world, loser, cause)
      end
    end
  end
end

---Adds an empire to the list, and gives it land.
---@param world World
---@param entry table with at least a `cell`
---@param cells Cells its land
---@param event string
---@param data table the event's other fields, with a `cause`
---@return Empire
function ledger.found(world, entry, cells, event, data)
  local empire = world.empires:add(entry)
  roll.enrol_new(world)
  cells:set(world.empire, empire.id)
  local transfers = ledger.count(world, cells)
  data.empire, data.cell, empire.peak = empire.id, empire.cell, empire.size
  world:emit(event, data)
  ledger.settle(world, transfers, event == "empire_split" and "split" or data.cause)
  return empire
end

---Catches up with whatever scripts have written to the layer, or added to the list.
---@param world World
function ledger.reconcile(world)
  local changed = world:cells(masks(world).uncounted)
  if #changed == 0 and roll.state(world).enrolled == #world.empires then return end
  changed:where(masks(world).water):set(world.empire, 0)
  local first, last = roll.enrol_new(world), #world.empires
  local transfers = ledger.count(world, changed)
  for id = first, last do
    local empire = world.empires[id]
    if empire.size == 0 then
      roll.strike_off(world, empire)
    else
      if world.empire[empire.cell] ~= id then capitals.move(world, empire) end
      world:emit("empire_founded", { empire = id, cell = empire.cell, cause = "script" })
    end
  end
  ledger.settle(world, transfers, "script")
end

---Shows what scripts wrote after the last census, but leaves the consequences to the next turn, where a run that did
---not stop here would draw them.
---@param world World
function ledger.preview(world)
  if world:count(masks(world).uncounted) == 0 and roll.state(world).enrolled == #world.empires then return end
  if world.turn == 0 or roll.state(world).enrolled < #world.empires then return ledger.reconcile(world) end
  world:cells(masks(world).water):set(world.empire, 0)
  local sizes, highest = world.all:tally(world.empire), world.all:max(world.empire)
  if highest > #world.empires then return ledger.reconcile(world) end
  local shown = {}
  for id, empire in ipairs(world.empires) do
    if (sizes[id] or 0) ~= empire.size then
      shown[#shown + 1] = { id = id, fell = empire.fell }
      empire.size, empire.fell = sizes[id] or 0, not sizes[id] and world.turn or nil
    end
  end
  world.state.empires_previewed = shown
end

---Undoes `preview`.
---@param world World
function ledger.resume(world)
  for _, shown in ipairs(world.state.empires_previewed or {}) do
    local empire = world.empires[shown.id]
    empire.size, empire.fell = empire._hexes, shown.fell
  end
  world.state.empires_previewed = nil
end

return ledger
