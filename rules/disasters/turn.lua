-- The disasters' turn: all decide from the same state, change their own hexes, and claim the hexes they want next.
local announce = require "common.announce"
local claims = require "disasters.claims"
local effects = require "disasters.effects"
local moves = require "disasters.moves"

---@param world World
---@param disaster table
---@return { stream: string, odds: number, starts: Expr }[]
local function causes_of(world, disaster)
  local causes, stands = {}, claims.can_stand(world, disaster)
  if disaster.or_else then stands = stands | claims.can_stand(world, disaster.or_else) end
  for name, cause in pairs(disaster.causes) do
    -- With `per`, draw at the highest chance that any hex can have, then thin out.
    local stream, per, starts = disaster.name .. ".causes." .. name, cause.per, world.disaster:is("none") & stands
    local odds = per and math.min(cause.chance * per.max, 1) or cause.chance
    if odds > 0 then
      if cause.on then starts = starts & world:matches(cause.on) end
      if per then starts = starts & chance(stream, world[per.name] * (cause.chance / odds)) end
      causes[#causes + 1] = { stream = stream, odds = odds, starts = starts }
    end
  end
  return causes
end

---@param world World
---@param disaster table
---@return Cells? cells of those without a disaster, where it starts by itself this turn
local function outbreaks(world, disaster)
  local all
  for _, cause in ipairs(world:_once(causes_of, disaster)) do
    local cells = world.all:sample(cause.odds, world:rng(cause.stream)):where(cause.starts)
    if #cells > 0 then all = all and all .. cells or cells end
  end
  return all
end

---@param mask Expr?
---@param more Expr
---@return Expr
local function both(mask, more) return mask and mask & more or more end

---@param disaster table
---@return Expr draw from 0 up to the sum of its effects' weights
local function draw_by_weight(disaster)
  local total = 0
  for _, effect in pairs(disaster.effects) do total = total + (effect.weight or 0) end
  return random(disaster.name .. ".weight") * total
end

---@param world World
---@param disaster table
---@return Act[]
local function acts_of(world, disaster)
  local acts, passed, draw = {}, 0, nil
  for name, effect in pairs(disaster.effects) do
    local stream = disaster.name .. ".effects." .. name
    local act = effects.act(world, effect, stream, disaster.name, disaster)
    local due = act.due
    if effect.weight then
      draw = draw or draw_by_weight(disaster)
      due, passed = both(due, draw:ge(passed) & draw:lt(passed + effect.weight)), passed + effect.weight
    end
    if effect.once then due = both(due, world.disaster_age:is(0)) end
    if effect.every > 1 then due = both(due, ((world.disaster_age + 1) % effect.every):is(0)) end
    if effect.chance < 1 then due = both(due, chance(stream, effect.chance)) end
    if disaster.reach and effect.starts then
      for _, started in ipairs(effect.starts) do
        if started == disaster then due = both(due, world._disaster_reach:gt(0)) end
      end
    end
    act.due, acts[#acts + 1] = due, act
  end
  return acts
end

---@param world World
---@param deeds Deed[]
---@param disaster table
---@param cells Cells where it acted
---@param rng Rng
local function report(world, deeds, disaster, cells, rng)
  local event = { disaster = disaster, hexes = #cells, houses = 0 }
  for _, deed in ipairs(deeds) do
    if deed.lost and deed.act.cause == disaster.name then
      event.houses, event.cell = event.houses + deed.lost, event.cell or deed.worst_hit
    end
  end
  event.cell = event.cell or cells[rng:integer(1, #cells)]
  announce(world, "disaster_struck", cells, event)
end

define.system "disasters" {
  doc = "Disasters start, act, spread, move and end.",
  before = "villages",
  run = function(world, rng)
    local busy, deeds, bids = world:cells(world.disaster:ne("none")), {}, {}
    local acting = busy:where(world._disaster_stands)
    local stranded = #acting < #busy and busy:where(~world._disaster_stands)
    local by_name, struck = acting:group(world.disaster), {}
    for _, disaster in ipairs(rules.disaster) do
      local new, cells = outbreaks(world, disaster), by_name[disaster.name]
      if new then bids[#bids + 1] = claims.start(world, new, disaster) end
      if cells then
        struck[#struck + 1] = disaster
        for _, act in ipairs(world:_once(acts_of, disaster)) do effects.decide(world, deeds, act, cells) end
      end
    end
    for _, deed in ipairs(deeds) do effects.carry_out(world, deed) end
    acting:set(world.disaster_age, world.disaster_age + 1)

    for _, deed in ipairs(deeds) do effects.claim(world, bids, deed) end
    effects.overflow(world, bids, world.all)
    if stranded then claims.clear(world, stranded) end
    moves.settle(world, acting, bids)

    for _, deed in ipairs(deeds) do effects.run(world, deed) end
    for _, disaster in ipairs(struck) do report(world, deeds, disaster, by_name[disaster.name], rng) end
  end,
}
