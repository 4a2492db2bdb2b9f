-- Faiths pass from town to town: from the country around, along routes, and from an empire's court.
local founding = require "faiths.founding"

---@param world World
---@param town Town
---@param rng Rng
---@return Town? town at the far end of one of its routes
local function trading_partner(world, town, rng)
  local route = world.routes[rng:pick(world:routes_of(town))]
  return route and not route.blocked and world.towns[route.from == town.id and route.to or route.from] or nil
end

---@param world World
---@param towns Cells
---@param readiness Expr
---@param rng Rng
---@return table<integer, integer> converts the id of a faith, by cell
local function hear_traders(world, towns, readiness, rng)
  local luck, most_zeal, converts = random("faith.routes") / (readiness * tuning.faiths.routes), 0, {}
  for _, faith in ipairs(founding.living(world)) do most_zeal = math.max(most_zeal, faith.zeal) end
  -- Most draws are too high for any faith, and then it does not matter where the route leads.
  local open = towns:where(luck:lt(math.ceil(most_zeal)))
  local ids, lucks = open:values(world.town), open:values(luck)
  for place = 1, #ids do
    local town = world.towns[ids[place]]
    local partner = trading_partner(world, town, rng)
    local faith = partner and world.faiths[world.faith[partner.cell]]
    local is_won = faith and faith.id ~= world.faith[town.cell] and lucks[place] < faith.zeal
    if is_won then converts[town.cell] = faith.id end
  end
  return converts
end

---Every town hears of three faiths as they stood before, and may take one.
---@param world World
---@param towns Cells
---@param rng Rng
local function preach(world, towns, rng)
  local t, held = tuning.faiths, world.faith
  local readiness = where(held:gt(0), 1 / held:field("zeal"):max(1), t.faithless)
  local converts = defined("family", "routes") and hear_traders(world, towns, readiness, rng) or {}
  local function hear(way, listeners, heard)
    local is_won = chance("faith." .. way, heard:field("zeal") * readiness * t[way])
    local won = listeners:where(heard:ne(0, held)):where(is_won)
    for cell in won:each() do converts[cell] = converts[cell] or heard[cell] end
  end
  hear("neighbors", towns, held:at(world.here:random_within("faith", 1, math.ceil(2 * founding.reach(world)))))
  if defined("layer", "empire") then
    hear("court", towns:where(world.empire:gt(0)), held:at(world.empire:field("cell")))
  end
  for cell, id in pairs(converts) do founding.convert(world, cell, id) end
end

---Country with no faith, or cut off from its own, takes a neighbour's.
---@param world World
local function fill_country(world)
  local faith = world.faith
  local edge = world:cells(faith:neighbor_max():gt(faith)):where(world.population:gt(0))
  local loose = (faith:is(0) | faith:same_neighbors():le(2)) & world.townsfolk:is(0)
  edge:where(loose):set(faith, faith:at(world.here:random_neighbor("faith", faith:gt(0))))
end

local COMPLACENT, FEW_TOWNS = 0.55, 40 -- a faith loses its zeal as it nears this share, where there are more towns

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
    faith.zeal = (1 + (t.first_zeal - 1) * 0.5 ^ ((world.turn - faith.founded) / t.zeal_turns))
      * (#towns > FEW_TOWNS and clamp((COMPLACENT - faith.towns / #towns) * 5, 0.1, 1) or 1)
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
    -- Until the next census, the towns' layers may hold whatever a script wrote.
    local towns = world:cells(world.townsfolk:gt(0)):where(world.town:gt(0) & world.town:field("cell"):is(world.here))
    if #towns > 0 and founding.begins(world, tuning.faiths.founding, rng) then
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
