-- The two routines that strew a resource over plot lists, on an impact layer.
local ground = require "placement.lib.ground"
local put = require "placement.lib.put"

local scatter = {}

---@param radius integer[] one value, the least and the most, or equally likely values
---@return integer[] equally likely values
function scatter.radii(radius)
  if #radius ~= 2 then return radius end
  local radii = {}
  for value = radius[1], radius[2] do radii[#radii + 1] = value end
  return radii
end

---@param deposit table
---@return any condition
function scatter.where(deposit)
  return deposit.on or deposit.resource.on
end

---@param step string
---@return table[] deposits those of the step whose resource exists
function scatter.deposits(step)
  local found = {}
  for _, deposit in ipairs(rules.deposit) do
    local resource = deposit.resource
    if resource and (deposit.step or resource.class == "strategic" and "major" or "bonus") == step then
      found[#found + 1] = deposit
    end
  end
  return found
end

---@param world World
---@param class string
---@return number what the `resources` setting multiplies the class's frequencies by
function scatter.sparseness(world, class)
  local setting, most = world.settings.resources, tuning.deposits.sparseness
  if setting == "random" then return most ^ world:rng("density " .. class, 0):number(-1, 1) end
  return setting == "scarce" and most or setting == "abundant" and 1 / most or 1
end

---@param plots integer
---@param frequency number
---@return integer
function scatter.count(plots, frequency)
  return math.ceil(plots / frequency - 1e-9) -- so that 2/3 of a frequency does not round a whole number up
end

---Major deposits of a strategic are now and then a little smaller or larger.
---@param world World
---@param cells Cells
---@param deposit table
---@param resource table
---@param rng Rng
local function put_deposits(world, cells, deposit, resource, rng)
  local t, size, amount = tuning.deposits, (deposit.units or resource.major) * deposit.scale, world.amount
  put.many(world, cells, resource, math.max(1, round(size)), deposit)
  if resource.class ~= "strategic" or deposit.step == "sea" then return end
  for cell in cells:each() do
    local roll = rng:number()
    local change = roll < t.size_chance and -1 or roll >= 1 - t.size_chance and 1
    if change then amount[cell] = math.max(1, round(size * (1 + change * t.size_change))) end
  end
end

---@param deposit table
---@param wanted integer
---@param rng Rng
---@return { resource: table, radius: integer[], count: integer }[] the rarer ones first
local function share_out(deposit, wanted, rng)
  local parts, odds_left = {}, 1
  for _, other in ipairs(deposit.instead) do
    if other.resource and odds_left > 0 then
      local count, chance = 0, math.min(1, other.chance / odds_left)
      for _ = 1, wanted do count = count + (rng:chance(chance) and 1 or 0) end
      parts[#parts + 1] = count > 0 and { resource = other.resource, radius = other.radius, count = count } or nil
      wanted, odds_left = wanted - count, odds_left - other.chance
    end
  end
  parts[#parts + 1] = { resource = deposit.resource, radius = deposit.radius, count = wanted }
  return parts
end

---@param world World
---@param deposit table
---@param lists Cells[]
---@param wanted integer
---@param key? integer tells several placings of one deposit apart
---@param most? integer a limit below `wanted`, whose effect is a shortfall
function scatter.place(world, deposit, lists, wanted, key, most)
  if wanted == 0 then return end
  local rng = world:rng("deposit " .. deposit.name, key or 0)
  local impact = put.impact(world, deposit.impact or deposit.resource.class)
  for _, part in ipairs(share_out(deposit, wanted, rng)) do
    local taken = impact:take(lists, {
      count = math.min(part.count, most or wanted), radius = scatter.radii(part.radius), rng = rng,
      unless = world.resource, crowd = deposit.crowd and not most,
    })
    put_deposits(world, taken, deposit, part.resource, rng)
    put.shortfall(world, part.resource.name, part.count, #taken)
  end
end

---One deposit for every so many of its plots.
---@param world World
---@param deposit table
---@param plots Plots
---@param richer? number divides the frequency
---@param key? integer
function scatter.by_frequency(world, deposit, plots, richer, key)
  local lists, count = ground.select(plots, scatter.where(deposit))
  local frequency = deposit.frequency * scatter.sparseness(world, deposit.resource.class) / (richer or 1)
  scatter.place(world, deposit, lists, scatter.count(count, frequency), key)
end

---Up to `wanted` on the resource's best plots first, and on no more than `ratio` of each sort.
---@param world World
---@param resource table
---@param plots Plots
---@param wanted integer
---@param options { ratio: number, radius: integer[], rng: Rng, crowd: boolean? }
---@return integer placed
function scatter.best_first(world, resource, plots, wanted, options)
  local impact, placed = put.impact(world, resource.class), 0
  for _, on in ipairs(resource.on) do
    if placed >= wanted then break end
    local lists, count = ground.select(plots, on)
    if count > 0 then
      local taken = impact:take(lists, {
        count = math.min(wanted - placed, math.ceil(count * options.ratio)), radius = scatter.radii(options.radius),
        rng = options.rng, unless = world.resource, crowd = options.crowd,
      })
      put.many(world, taken, resource)
      placed = placed + #taken
    end
  end
  return placed
end

return scatter
