-- Large empires break in two: along a border of culture or faith if they have one, and else across the middle.
local arguments = require "common.arguments"
local capitals = require "empires.capitals"
local ledger = require "empires.ledger"
local register = require "empires.register"
local survey = require "empires.survey"

local RESISTANCE_PER_STEP = 8

---Each hex goes with the nearer of two far ends. Obstacles count as distance, so the new border follows them.
---@param world World
---@param empire Empire
---@param land Cells
---@param rng Rng
---@return Cells half the one without the capital
local function far_half(world, empire, land, rng)
  local first = land[rng:integer(1, #land)]
  local second = land:best(world.here:distance(first)) --[[@as integer]]
  local nearer_second = world.here:distance(second):lt(world.here:distance(first))
  if tuning.couplings.terrain > 0 then
    local cost = 1 + world.resistance * (tuning.couplings.terrain / RESISTANCE_PER_STEP)
    local owner = world:spread { from = { first, second }, through = world.empire:is(empire.id), cost = cost }.owner
    nearer_second = where(owner:gt(0), owner:is(2), nearer_second)
  end
  return land:where(nearer_second[empire.cell] and ~nearer_second or nearer_second)
end

---@param land Cells
---@param ids Expr of cultures, faiths or the like
---@param own integer the empire's
---@return integer? id of the largest other one that could stand alone
local function most_restless(land, ids, own)
  local details, found, most = tuning.coupling_details, nil, 0
  for id, hexes in pairs(land:tally(ids)) do
    local fits = hexes >= #land * details.least_rebels and hexes <= #land * details.most_rebels and hexes < #land
    if fits and hexes > most and id ~= 0 and id ~= own then found, most = id, hexes end
  end
  return found
end

---The hexes of the most restless part. Those that belong to none go with the nearer capital.
---@param world World
---@param empire Empire
---@param land Cells
---@param layer string
---@return Cells? cells, integer? capital
local function homeland(world, empire, land, layer)
  local ids = defined("layer", layer) and world[layer]
  local id = ids and most_restless(land, ids, layer == "culture" and empire.culture or ids[empire.cell])
  if not (ids and id) then return nil end
  local capital = capitals.site(world, land:where(ids:is(id)))
  local nearer = world.here:distance(capital):lt(world.here:distance(empire.cell))
  local cells = land:where(ids:is(id) | ids:is(0) & nearer)
  return #cells < #land and cells or nil, capital
end

---Each province goes with most of its hexes, but each capital keeps its own.
---@param world World
---@param empire Empire
---@param land Cells
---@param rebels Cells
---@param capital? integer theirs
---@return Cells rebels
local function whole_provinces(world, empire, land, rebels, capital)
  local all, leaving = land:tally(world.province), {}
  for id, hexes in pairs(rebels:tally(world.province)) do leaving[id] = 2 * hexes > all[id] end
  if capital then leaving[world.province[capital]] = true end
  leaving[world.province[empire.cell]] = false
  local whole = land:where(lookup(leaving, world.province, false))
  return #whole > 0 and (not capital or leaving[world.province[capital]]) and whole or rebels
end

---@param world World
---@param empire Empire
---@param cause string "size", "succession" or a grievance's name
---@param because? integer the id of the event that led to it
---@param rebels? Cells by default, the cause decides
---@return Empire? founded, string? reason
local function split(world, empire, cause, because, rebels)
  local land, rng = world:cells(world.empire:is(empire.id)), world:rng("empire split", empire.id)
  if #land < 2 then return nil, "the empire has only one hex" end
  if not register.has_room(world) then return nil, "the world has no room for another empire" end
  local capital
  if not rebels then
    if cause == "size" and rng:chance(tuning.couplings.culture_splits) then cause = "culture" end
    local divides = defined("grievance", cause) and rules.grievance[cause].divides
    if divides then rebels, capital = homeland(world, empire, land, divides) end
    if not rebels then
      cause, rebels, capital = divides and "size" or cause, far_half(world, empire, land, rng), nil
    end
    if defined("family", "provinces") then rebels = whole_provinces(world, empire, land, rebels, capital) end
  end
  capital = capital or capitals.site(world, rebels)
  local founded = ledger.found(world, { cell = capital, parent = empire.id }, rebels, {
    rival = empire.id, hexes = #rebels, share = #rebels / #land, cause = cause, because = because,
  }, true)
  survey.holdings(world)
  return founded
end

local FIELDS = { cause = "string", because = "number" }

define.action "split_empire" {
  doc = "world:split_empire(empire, cells, { cause, because }) returns the new empire, or nil and why not.",
  run = function(world, which, given, more)
    local empire, fields = arguments.entry(world, "empires", which), arguments.fields("split_empire", more, FIELDS)
    local cells = given ~= nil and arguments.cells(world, given) or nil
    ledger.reconcile(world)
    if empire.fell or empire.forgotten then return nil, "the empire has fallen" end
    if cells then
      cells = cells:where(world.empire:is(empire.id))
      if #cells == 0 then return nil, "the empire holds none of these hexes" end
      if #cells == empire._hexes then return nil, "the empire would have no hex left" end
    end
    return split(world, empire, fields.cause or "script", fields.because, cells)
  end,
}

---@param world World
---@param empire Empire
---@param rng Rng
local function revolt(world, empire, rng)
  local grievance = rng:weighted(rules.grievance, function(one) return math.max(one.value(empire, world), 0) ^ 2 end)
  if grievance then split(world, empire, grievance.name, (select(2, grievance.value(empire, world)))) end
end

define.system "empire_splits" {
  doc = "The larger an empire, the more of it foreign, and the greater its unrest, the likelier it is to break in two.",
  after = "empire_advance",
  run = function(world, rng)
    local factor, safe, couplings = tuning.empires.split_factor, tuning.empires.safe_share, tuning.couplings
    for _, empire in ipairs(register.living(world)) do
      local share = register.share(world, empire)
      local odds = factor * (share - safe)
      if odds > 0 and rng:chance(odds * (1 + couplings.foreign_rule * empire.foreign)) then
        split(world, empire, "size")
      elseif share > safe / 2 and factor > 0 and rng:chance(couplings.revolts * (empire._unrest or 0) ^ 3) then
        revolt(world, empire, rng)
      end
    end
  end,
}
