-- Folds the effects of a disaster or a card into one routine. Every effect is decided from the state before any is
-- carried out, and changes only its own hex, so visiting order cannot matter.
local houses = require "villages.houses"
local ladder = require "ecology.ladder"
local lakes = require "ecology.lakes"
local sides = require "disasters.sides"
local slots = require "disasters.slots"

local effects = {}

---@class Step one effect, and where it is due
---@field effect table
---@field due Expr
---@field stream string names its random draws
---@field present? table the disaster in those hexes

---@class Routine
---@field after table<string, Expr> the new values of the layers that it changes
---@field writes any[] those layers and values, in turn
---@field lost? Expr houses
---@field starting? Expr where it starts any disaster
---@field bids { cell: Expr, value: Expr }[]
---@field calls { applies: Expr, run: function, stream: string }[]

---@param world World
---@param at string
---@param stream string
---@return Pick[]
local function destinations(world, at, stream)
  if at == "neighbors" then return sides.all(world) end
  if at == "neighbor" then return { sides.any(world, stream) } end
  if at == "untried_neighbor" then return { sides.untried(world, stream, world._disaster_tried) } end
  return { { cell = world.here } }
end

---@param routine Routine
---@param cell Expr
---@param value Expr
local function add_bid(routine, cell, value)
  for _, bid in ipairs(routine.bids) do
    if bid.cell == cell then -- equal expressions are one object
      bid.value = bid.value:max(value)
      return
    end
  end
  routine.bids[#routine.bids + 1] = { cell = cell, value = value }
end

---@param world World
---@param routine Routine
---@param step Step
---@param applies Expr
local function fold_starts(world, routine, step, applies)
  local effect = step.effect
  routine.starting = routine.starting and routine.starting | applies or applies
  for _, pick in ipairs(destinations(world, effect.at, step.stream .. ".at")) do
    local made = pick.possible and applies & pick.possible or applies
    if pick.tried then
      routine.after._disaster_tried = where(made, pick.tried, routine.after._disaster_tried or world._disaster_tried)
    end
    if effect.onto then made = made & world:matches(effect.onto):at(pick.cell) end
    for _, disaster in ipairs(effect.starts) do
      local reach = disaster == step.present and (world._disaster_reach - 1):max(0) or nil
      add_bid(routine, pick.cell, made * slots.bid(world, disaster, { cell = pick.cell, reach = reach }))
    end
  end
end

---@param world World
---@param after table<string, Expr>
---@param effect table
---@param applies Expr
local function fold_changes(world, after, effect, applies)
  ---@param name string
  ---@return Expr
  local function now(name) return after[name] or world[name] end
  ---@param name string
  ---@param value any
  local function put(name, value) after[name] = where(applies, value, now(name)) end

  local tile = effect.becomes
  if tile then
    local level = now "water_level"
    put("tile", tile)
    put("water_level", tile.dries_to and where(level:gt(0), level, tuning.water_level.capacity) or 0)
    if tile.destroys_villages then put("houses", 0) end
  end
  if effect.green then put("tile", tabulate(function(old) return ladder.climb(old, effect.green) end, now "tile")) end
  if effect.water then
    local bed, level = lakes.raised(now "tile", now "water_level", effect.water)
    put("tile", bed)
    put("water_level", level)
  end
  if effect.houses then put("houses", houses.plus(now "houses", effect.houses)) end
  if effect.prolongs then put("disaster_age", slots.older(now "disaster_age", -effect.prolongs)) end
  if effect.ends then put("disaster_age", slots.SPENT) end
end

---@param world World
---@param steps Step[]
---@param finish? fun(after: table<string, any>) changes the new values last of all
---@return Routine
function effects.fold(world, steps, finish)
  local routine = { after = {}, writes = {}, bids = {}, calls = {} }
  for _, step in ipairs(steps) do
    local effect = step.effect
    local applies = effect.on and step.due & world:matches(effect.on) or step.due
    fold_changes(world, routine.after, effect, applies)
    if effect.starts then fold_starts(world, routine, step, applies) end
    if effect.run then table.insert(routine.calls, { applies = applies, run = effect.run, stream = step.stream }) end
  end
  if finish then finish(routine.after) end
  for name, value in pairs(routine.after) do
    table.insert(routine.writes, world[name])
    table.insert(routine.writes, value)
  end
  routine.lost = routine.after.houses and world.houses - routine.after.houses
  return routine
end

---Adds to `steps` what a card does to a hex, leaving aside any disaster there.
---@param world World
---@param card table
---@param due Expr
---@param stream string
---@param steps Step[]
function effects.card_steps(world, card, due, stream, steps)
  if card.village then
    steps[#steps + 1] = { effect = card.village, due = due & world.houses:gt(0), stream = stream }
    due = due & world.houses:is(0)
  end
  if card.land then steps[#steps + 1] = { effect = card.land, due = due, stream = stream } end
end

---@class Outcome a routine under way
---@field routine Routine
---@field cells Cells
---@field starters? Cells those that bid for a new disaster
---@field toll? Toll
---@field callers Cells[]

---The first part: reads the hexes, and puts in their claims.
---@param world World
---@param routine Routine
---@param cells Cells
---@return Outcome
function effects.decide(world, routine, cells)
  local outcome = { routine = routine, cells = cells, callers = {} }
  local starters = routine.starting and cells:where(routine.starting)
  if starters and #starters > 0 then
    outcome.starters = starters
    for _, bid in ipairs(routine.bids) do slots.claim(world, starters, bid.cell, bid.value) end
  end
  outcome.toll = routine.lost and houses.toll(cells, routine.lost)
  for place, call in ipairs(routine.calls) do outcome.callers[place] = cells:where(call.applies) end
  return outcome
end

---The second part: changes the hexes.
---@param outcome Outcome
function effects.carry_out(outcome)
  local writes = outcome.routine.writes
  if #writes > 0 then outcome.cells:set(table.unpack(writes)) end
end

---The last part, once the claims are awarded: whatever may run the code of mods.
---@param world World
---@param outcome Outcome
---@param cause string what to blame for lost villages
function effects.follow_up(world, outcome, cause)
  houses.mourn(world, outcome.toll, cause)
  for place, call in ipairs(outcome.routine.calls) do
    for cell in outcome.callers[place]:each() do call.run(world, cell, world:rng(call.stream, cell)) end
  end
end

return effects
