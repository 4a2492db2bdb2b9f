-- Large empires break in two: along a culture border if they have one, and else across the middle.
local capitals = require "empires.capitals"
local ledger = require "empires.ledger"
local register = require "empires.register"
local survey = require "empires.survey"

---@param world World
---@param empire Empire
---@param land Cells
---@param rng Rng
---@return Cells half the one without the capital
local function far_half(world, empire, land, rng)
  local from_first = world.here:distance(land[rng:integer(1, #land)])
  local nearer_second = world.here:distance(land:best(from_first) --[[@as integer]]):lt(from_first)
  return land:where(nearer_second[empire.cell] and ~nearer_second or nearer_second)
end

---@param world World
---@param empire Empire
---@param land Cells
---@return integer? culture the largest foreign one that could stand alone
local function restless_culture(world, empire, land)
  local details, found, most = tuning.coupling_details, nil, 0
  for culture, hexes in pairs(land:tally(world.culture)) do
    local fits = hexes >= #land * details.least_rebels and hexes <= #land * details.most_rebels and hexes < #land
    if fits and hexes > most and culture ~= 0 and culture ~= empire.culture then found, most = culture, hexes end
  end
  return found
end

---Hexes where nobody lives go with the nearer capital.
---@param world World
---@param empire Empire
---@param land Cells
---@param culture integer
---@return Cells cells, integer capital
local function homeland(world, empire, land, culture)
  local theirs = world.culture:is(culture)
  local capital = capitals.site(world, land:where(theirs))
  local nearer = world.here:distance(capital):lt(world.here:distance(empire.cell))
  return land:where(theirs | world.culture:is(0) & nearer), capital
end

---@param world World
---@param empire Empire
---@param rng Rng
local function split(world, empire, rng)
  local land = world:cells(world.empire:is(empire.id))
  if #land < 2 or #world.empires >= register.MOST then return end
  local culture = defined("layer", "culture") and rng:chance(tuning.couplings.culture_splits)
    and restless_culture(world, empire, land)
  local rebels, capital
  if culture then rebels, capital = homeland(world, empire, land, culture) end
  if not rebels or #rebels == #land then
    culture, rebels = nil, far_half(world, empire, land, rng)
    capital = capitals.site(world, rebels)
  end
  ledger.found(world, { cell = capital, parent = empire.id }, rebels, {
    rival = empire.id, hexes = #rebels, share = #rebels / #land, cause = culture and "culture" or "size",
  }, true)
  survey.holdings(world)
end

define.system "empire_splits" {
  doc = "The larger an empire, and the more of it foreign, the likelier it is to break in two.",
  after = "empire_advance",
  run = function(world, rng)
    local t = tuning.empires
    for _, empire in ipairs(register.living(world)) do
      local odds = t.split_factor * (register.share(world, empire) - t.safe_share)
      if odds > 0 and rng:chance(odds * (1 + tuning.couplings.foreign_rule * empire.foreign)) then
        split(world, empire, world:rng("empire split", empire.id))
      end
    end
  end,
}
