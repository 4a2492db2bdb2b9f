-- Faiths pass from town to town: from the country around, along routes, and from an empire's court.
local founding = require "faiths.founding"

---@param world World
---@param town Town
---@param rng Rng
---@return integer? id of the town at the far end of one of its routes
local function trading_partner(world, town, rng)
  local route = world.routes[rng:pick(world:routes_of(town))]
  return route and not route.blocked and (route.from == town.id and route.to or route.from) or nil
end

---Every town hears of three faiths as they stood before, and may take one.
---@param world World
---@param towns Cells
---@param rng Rng
local function preach(world, towns, rng)
  local t, faiths, by_town, converts = tuning.faiths, world.faiths, {}, {}
  local nearby = world.here:random_within("faith", 1, math.ceil(2 * founding.reach(world)))
  local ids, own, around = towns:values(world.town), towns:values(world.faith), towns:values(world.faith:at(nearby))
  local courts = defined("layer", "empire") and towns:values(world.empire:field("_faith")) or {}
  local has_routes = defined("family", "routes")
  local function takes(held, heard, odds)
    local faith = faiths[heard]
    return faith and faith ~= held and rng:chance(odds * faith.zeal * (held and 1 / held.zeal or t.faithless)) and faith
  end
  local most_zeal = 0
  for _, faith in ipairs(founding.living(world)) do most_zeal = math.max(most_zeal, faith.zeal) end
  -- Most draws are too high for any faith, and then it does not matter where the route leads.
  local function takes_by_route(held, id)
    local luck, odds = rng:number(0, 1), t.routes * (held and 1 / held.zeal or t.faithless)
    local faith = luck < odds * most_zeal and faiths[by_town[trading_partner(world, world.towns[id], rng)]]
    return faith and faith ~= held and luck < odds * faith.zeal and faith
  end
  for place = 1, #ids do by_town[ids[place]] = own[place] end
  for place = 1, #ids do
    local held = faiths[own[place]]
    local faith = takes(held, around[place], t.neighbors)
      or has_routes and takes_by_route(held, ids[place])
      or takes(held, courts[place], t.court)
    if faith then converts[#converts + 1] = { cell = world.towns[ids[place]].cell, id = faith.id } end
  end
  for _, convert in ipairs(converts) do founding.convert(world, convert.cell, convert.id) end
end

---Country with no faith, or cut off from its own, takes a neighbour's.
---@param world World
local function fill_country(world)
  local faith = world.faith
  local edge = world:cells(faith:neighbor_max():gt(faith) & world.population:gt(0))
  local loose = (faith:is(0) | faith:same_neighbors():le(2)) & world.townsfolk:is(0)
  edge:where(loose):set(faith, faith:at(world.here:random_neighbor("faith", faith:gt(0))))
end

---Counts each faith's towns. One with none ends, and one with many may divide.
---@param world World
---@param towns Cells
---@param rng Rng
local function take_stock(world, towns, rng)
  local t, by_faith = tuning.faiths, towns:group(world.faith)
  for _, faith in ipairs(founding.living(world)) do
    local held = by_faith[faith.id]
    faith.towns = held and #held or 0
    faith.peak = math.max(faith.peak, faith.towns)
    faith.zeal = 1 + (t.first_zeal - 1) * 0.5 ^ ((world.turn - faith.founded) / t.zeal_turns)
    if not held then
      faith.ended = world.turn
      world:cells(world.faith:is(faith.id)):set(world.faith, 0)
      world:emit("faith_ended", { faith = faith.id, cell = faith.cell, since = faith.founded, cause = "conversion" })
    elseif #held > 2 and rng:chance(t.schism * (#held / #towns) ^ 2 / faith.zeal) and founding.room(world) > 0 then
      local farthest = held:best(world.here:distance(faith.cell) + random("schism") * founding.reach(world) * 4)
      founding.found(world, farthest, { cause = "schism", parent = faith.id })
    end
  end
end

---An empire's court has the faith of its capital.
---@param world World
---@param towns Cells
local function hold_court(world, towns)
  local empires = world:empires_living()
  for _, empire in ipairs(empires) do
    local id, former = world.faith[empire.cell], empire._faith
    empire._faith = id
    if former and id ~= former and id > 0 then
      world:emit("empire_converted", {
        empire = empire.id, cell = empire.cell, faith = id, former = former > 0 and former or nil, cause = "capital",
      })
    end
  end
  local all = towns:tally(world.empire)
  local others = towns:tally(world.empire, world.faith:ne(0, world.empire:field("_faith")))
  for _, empire in ipairs(empires) do empire._dissent = (others[empire.id] or 0) / ((all[empire.id] or 0) + 1) end
end

define.system "faiths" {
  doc = "Faiths begin, spread, divide and end.",
  every = 7, after = { "route_survey", "town_census" }, before = "empire_strength",
  run = function(world, rng)
    local towns = world:cells(world.townsfolk:gt(0))
    if #towns > 0 and rng:chance(tuning.faiths.founding * founding.room(world)) then
      local cell = towns:best(random("vision") + world.faith:is(0)) --[[@as integer]]
      founding.found(world, cell, { cause = "vision" })
    end
    if #world.faiths == 0 then return end
    preach(world, towns, rng)
    take_stock(world, towns, rng)
    fill_country(world)
    if defined("family", "empires") then hold_court(world, towns) end
  end,
}

define.hook "_drowned_faiths" {
  on = "land_changed",
  run = function(world, event) world:cells(event.sunk):set(world.faith, 0) end,
}

if defined("kind", "grievance") then
  define.grievance "faith" {
    doc = "The share of its towns whose faith is not the court's.", divides = "faith",
    value = function(empire) return tuning.faiths.unrest * (empire._dissent or 0) end,
  }
end
