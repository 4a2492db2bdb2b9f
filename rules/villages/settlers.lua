-- The founding of villages.
local announce = require "common.announce"
local arguments = require "common.arguments"

local settlers = {}

local TOO_HIGH = 'tuning "villages": %s must be a whole number from 1 to %d, not %d'

define.event "village_founded" { doc = "Villages were founded in `cells`." }

---@return Expr|string type drawn by weight
local function drawn_type()
  local total, drawn = 0, "none" ---@type number, Expr|string
  for _, kind in ipairs(rules.village_type) do
    -- Each takes the place of those before it by its share of the weight so far.
    total = total + kind.weight
    if kind.weight > 0 then drawn = where(chance("village_type." .. kind.name, kind.weight / total), kind, drawn) end
  end
  return drawn
end

---@param world World
---@param cells Cells
---@param kind table? a village type; drawn for each if nil
---@param size integer? houses
local function found(world, cells, kind, size)
  if #cells == 0 then return end
  cells:set(world.houses, size or tuning.villages.first_houses, world.village_type, kind or world:_once(drawn_type),
    world.village_charge, 0)
  announce(world, "village_founded", cells, {})
end

---@param world World
---@param mask Expr
---@return Expr mask without the hexes that have a disaster
local function calm(world, mask)
  return defined("layer", "disaster") and mask & world.disaster:is("none") or mask
end

---@param world World
---@return Expr mask
local function unfit_to_settle(world)
  local spacing = tuning.villages.spacing
  local clear = (spacing > 0 and world.houses:disk_max(spacing) or world.houses):is(0)
  return ~(calm(world, world.tile.attracts_settlers) & clear)
end

---@param world World
---@return Expr mask
local function can_send(world)
  local t = tuning.villages
  return calm(world, world.houses:ge(math.max(t.settlers_from, t.first_houses + 1)) & world.tile.sends_settlers)
end

---Each of `cells` tries to settle the hex `at`, which must be fertile and clear of villages and of other settlers.
---@param world World
---@param cells Cells
---@param at Expr
---@return Cells winners, Cells sites
local function settle(world, cells, at)
  if #cells == 0 then return cells, cells end
  return cells:contest { at = at, by = 1, against = world:_once(unfit_to_settle), apart = tuning.villages.spacing }
end

---Large villages send settlers, and wanderers settle.
---@param world World
---@param villages Cells
---@param rng Rng
function settlers.spread(world, villages, rng)
  local t = tuning.villages
  local senders = villages:sample(t.settlers_chance, rng):where(world:_once(can_send))
  local homes, sites = settle(world, senders, world.here:random_within("settlers", t.nearest, t.farthest))
  homes:set(world.houses, world.houses - t.first_houses)
  found(world, sites)
  found(world, (settle(world, world.all:sample(t.wanderers_chance, rng), world.here)))
end

define.stage "first_villages" {
  doc = "Scatters the first villages over fertile land.",
  after = "tiles", before = "first_empires",
  run = function(world, rng)
    local t, most = tuning.villages, rules.layer.houses.max
    if t.nearest > t.farthest then fail(TOO_HIGH:format("nearest", t.farthest, t.nearest)) end
    if t.max_houses > most then fail(TOO_HIGH:format("max_houses", most, t.max_houses)) end
    if t.hexes_per_village <= 0 then return end
    local wanted = math.max(round(world.cell_count / t.hexes_per_village), 1)
    local fertile = world:cells(world.tile.attracts_settlers):shuffle(rng)
    local spares = fertile:slice(1, math.min(wanted * 2, #fertile)) -- some will be too close
    local sites = settle(world, spares, world.here):shuffle(rng)
    found(world, sites:slice(1, math.min(wanted, #sites)))
  end,
}

define.action "found_village" {
  doc = "world:found_village(cells, type, houses) founds one in each hex that has none and can bear one.",
  run = function(world, given, kind, count)
    count = count and arguments.whole("houses", count)
    if count and (count < 1 or count > rules.layer.houses.max) then
      error(("houses must be from 1 to %d, not %d"):format(rules.layer.houses.max, count), 0)
    end
    local cells = arguments.cells(world, given):where(world.houses:is(0) & ~world.tile.destroys_villages)
    found(world, cells, kind and arguments.rule("village_type", kind), count)
    return cells
  end,
}

return settlers
