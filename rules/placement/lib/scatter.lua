-- Strewing a resource over many plots, spaced by an impact layer.
local put = require "placement.lib.put"
local symmetry = require "placement.lib.symmetry"

local scatter = {}

---@param radius integer[] one value, the least and the most, or equally likely values
---@return integer[] equally likely values
function scatter.radii(radius)
  if #radius ~= 2 then return radius end
  local radii = {}
  for value = radius[1], radius[2] do radii[#radii + 1] = value end
  return radii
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
---@param on any a condition
---@param among? Cells if left out, the whole map, or the leading half of a symmetric one
---@return Cells plots those that fit, and could hold a resource
function scatter.plots(world, on, among)
  return (among and among:where(on) or symmetry.half(world, world.all:where(on))):where(world._usable)
end

---@param world World
---@param class string
---@return number what the `resources` setting multiplies the class's frequencies by
function scatter.sparseness(world, class)
  local setting, most = world.settings.resources, tuning.deposits.sparseness
  if setting == "random" then return most ^ world:rng("density " .. class, 0):number(-1, 1) end
  return setting == "scarce" and most or setting == "abundant" and 1 / most or 1
end

---@param count number
---@return integer
function scatter.round_up(count)
  return math.ceil(count - 1e-9) -- so that 2/3 of a frequency does not round a whole number up
end

---@param deposit table
---@param wanted integer
---@param rng Rng
---@return { resource: table, radius: integer[], count: integer }[] parts those of `instead`, and then its own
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

---Major deposits on land are now and then a little smaller or larger.
---@param world World
---@param cells Cells
---@param size number
---@param rng Rng
local function vary(world, cells, size, rng)
  local t, amount = tuning.deposits, world.amount
  for cell in cells:each() do
    local luck = rng:number()
    local change = luck < t.size_chance and -1 or luck >= 1 - t.size_chance and 1
    if change then amount[cell] = math.max(1, round(size * (1 + change * t.size_change))) end
  end
end

---@param world World
---@param stage string
---@param deposit table
---@param plots Cells
---@param share number how many are due; the part of one is placed too, if there is room
---@param options { region?: integer, most?: integer, [string]: any } `most` is a limit below that
function scatter.place(world, stage, deposit, plots, share, options)
  local wanted, placed = scatter.round_up(share), 0
  if wanted == 0 then return end
  local rng = world:rng("deposit " .. deposit.name, options.region or 0)
  local impact = put.impact(world, deposit.impact or deposit.resource.class)
  for _, part in ipairs(share_out(deposit, wanted, rng)) do
    local resource, size = part.resource, (deposit.units or part.resource.major) * deposit.scale
    local taken = impact:take(plots, {
      count = math.min(part.count, options.most or wanted), radius = scatter.radii(part.radius), rng = rng,
      unless = world.resource, crowd = deposit.crowd,
    })
    put.resource(world, taken, resource, stage, math.max(1, round(size)))
    taken:set(world.deposit, deposit)
    if resource.class == "strategic" and deposit.step ~= "sea" then vary(world, taken, size, rng) end
    symmetry.copy(world, taken, { "amount", "deposit" })
    placed = placed + #taken
  end
  put.shortfall(world, deposit.resource.name, math.floor(share), placed)
end

---Places each deposit of a step, one for every `frequency` of its plots.
---@param world World
---@param stage string
---@param step string
---@param part? { region: integer, cells: Cells, richer: number } only there, and that many times as thick
function scatter.by_frequency(world, stage, step, part)
  part = part or { richer = 1 }
  for _, deposit in ipairs(scatter.deposits(step)) do
    local plots = scatter.plots(world, deposit.on or deposit.resource.on, part.cells)
    local frequency = deposit.frequency * scatter.sparseness(world, deposit.resource.class) / part.richer
    scatter.place(world, stage, deposit, plots, #plots / frequency, part)
  end
end

return scatter
