-- Plain-Lua measures of a political map, and bare plains to fight over.
local support = require("spec.support")

local empires = {}

empires.SYSTEMS = { "empire_strength", "empire_advance", "empire_splits", "empire_census" }

-- A script that leaves only the empires' systems.
empires.ALONE = [[
  for _, name in ipairs { "villages", "disasters", "lakes", "climate_drift", "soil" } do
    if defined("system", name) then remove.system(name) end
  end
]]

local rulesets = {}

local function plain(families, size, tuning, script, seed)
  script = families .. empires.ALONE .. [[
    remove.hook "town_capitals"
    patch.tuning "empires" {
      spread_chance = 0, splinter_chance = 0, jump_share = 0, split_factor = 0, fight_chance = 1, siege_turns = 0,
    }
  ]] .. ('patch.tuning "empires" { %s }\n'):format(tuning or "") .. (script or "")
  rulesets[script] = rulesets[script] or support.load { script = script }
  local world, env = support.world {
    size = size, seed = seed, generate = false, set = { wrap = false }, ruleset = rulesets[script],
  }
  world.surface, world.landmass, world.population, world.body_size = "land", 1, 5, world.cell_count
  return world, env
end

-- All land, with no cultures and no empires. Neighbours always fight, and nothing else happens but what `tuning`
-- turns on.
function empires.plain(...) return plain('remove.family "provinces"\n', ...) end

-- The same, with provinces and wars.
function empires.plain_at_peace(...) return plain("", ...) end

-- A script that fixes the strengths, by id.
function empires.strengths(list)
  return ([[define.system "fixed" { after = "empire_strength", run = function(world)
    for id, strength in ipairs { %s } do world.empires[id].strength = strength end
  end } ]]):format(list)
end

function empires.sizes(owner)
  local sizes = {}
  for _, id in ipairs(owner) do sizes[id] = (sizes[id] or 0) + 1 end
  sizes[0] = nil
  return sizes
end

-- The share of owned hexes in pieces of under 5 that touch a rival, leaving out empires that small.
function empires.confetti(world)
  local owner, seen, scraps, owned = world.all:values(world.empire), {}, 0, 0
  local sizes = empires.sizes(owner)
  for start = 0, world.cell_count - 1 do
    local id = owner[start + 1]
    if id > 0 and not seen[start] then
      local piece, touches = { start }, false
      seen[start] = true
      for _, cell in ipairs(piece) do
        for _, neighbor in ipairs(world:neighbors(cell)) do
          local other = owner[neighbor + 1]
          touches = touches or other > 0 and other ~= id
          if other == id and not seen[neighbor] then seen[neighbor], piece[#piece + 1] = true, neighbor end
        end
      end
      owned = owned + #piece
      if #piece < 5 and touches and sizes[id] >= 5 then scraps = scraps + #piece end
    end
  end
  return scraps / math.max(owned, 1)
end

-- Of the pairs of neighbours with two different owners, the share for which `mask(direction)` holds.
function empires.border_share(world, mask)
  local owner, all, chosen = world.empire, 0, 0
  for direction = 0, 2 do
    local other = owner:neighbor(direction)
    local border = owner:gt(0) & other:gt(0) & other:ne(owner)
    all, chosen = all + world:count(border), chosen + world:count(border & mask(direction))
  end
  return chosen, all
end

function empires.events(world, kind)
  local found = {}
  for _, event in ipairs(world.events) do found[#found + 1] = event.kind == kind and event or nil end
  return found
end

function empires.list_errors(world)
  local sizes, errors = empires.sizes(world.all:values(world.empire)), {}
  for id, empire in ipairs(world.empires) do
    if empire.id ~= id or empire.size ~= (sizes[id] or 0) or (empire.fell == nil) ~= (sizes[id] ~= nil) then
      errors[#errors + 1] = ("turn %d, empire %d"):format(world.turn, id)
    end
  end
  return errors
end

return empires
