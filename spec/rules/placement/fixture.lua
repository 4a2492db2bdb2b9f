-- Hand-made worlds for the placement specs.
local support = require("spec.support")

local fixture = {}

local WATER = { coast = "sea", ocean = "sea", lake = "lake" }

local usual, latest = {}, {}

-- As support.world, but reuses the base rules and those of the latest script.
function fixture.generated(options)
  local script = options.script or ""
  if script ~= "" and not latest[script] then latest = {} end
  local rulesets = script == "" and usual or latest
  rulesets[script] = rulesets[script] or support.load { script = script }
  options.ruleset = rulesets[script]
  return support.world(options)
end

-- Gives a hex the ground that words such as "hills plains forest river" describe. Flat and bare unless stated.
function fixture.paint(world, cell, words)
  local plot, terrain, feature, river = "flat", nil, "none", 0
  for word in words:gmatch("%S+") do
    if word == "hills" or word == "mountain" then plot = word
    elseif word == "river" then river = 50
    elseif not terrain then terrain = word
    else feature = word end
  end
  world.surface[cell] = WATER[terrain] or "land"
  world.plot[cell], world.terrain[cell], world.feature[cell] = WATER[terrain] and "water" or plot, terrain, feature
  world.river[cell], world.fresh[cell] = river, river > 0
end

-- `ground` is such words, or a function of x and y that returns them.
function fixture.world(options)
  local latitude = options.latitude or 45
  local set = { wrap = false, latitude = ("%d:%d"):format(latitude + 1, latitude - 1) }
  for name, value in pairs(options.set or {}) do set[name] = value end
  local world, env = fixture.generated {
    size = options.size or "21x21", seed = options.seed, set = set, script = options.script, generate = false,
  }
  for cell = 0, world.cell_count - 1 do
    local ground = options.ground
    fixture.paint(world, cell, type(ground) == "function" and ground(world:xy(cell)) or ground)
  end
  local land, sea = world.surface.land, world.surface.sea
  local bodies = world:components(land + sea * 2 + world.surface.lake * 3)
  world.body_size, world.landmass = bodies.size, world:components(land).id
  world.coastal = env.where(land, sea:neighbor_max():gt(0), sea & land:neighbor_max():gt(0))
  return world, env
end

function fixture.run(world, ...)
  for _, stage in ipairs { ... } do support.run_stage(world, stage) end
end

-- Adds a start at the middle of the map, or at x and y, in a region of that type which covers everything.
function fixture.start(world, env, region_type, x, y)
  local cell = world:cell(x or world.columns // 2, y or world.rows // 2)
  local region = world.regions:add {
    type = env.rules.region_type[region_type or "hybrid"], fertility = 1, land = 1,
    west = 0, north = 0, width = world.columns, height = world.rows,
  }
  world.region, world.site[cell] = region.id, "start"
  world.starts:add { cell = cell, name = "Start", region = region.id }
  return cell
end

function fixture.name(rule)
  return rule and rule.name or "none"
end

-- How many of the cells, or of all, hold each resource.
function fixture.resources(world, cells)
  local counts, total = setmetatable({}, { __index = function() return 0 end }), 0
  for _, cell in ipairs(cells or world.all:array()) do
    local resource = world.resource[cell]
    if resource then counts[resource.name], total = counts[resource.name] + 1, total + 1 end
  end
  return counts, total
end

function fixture.shortfall(world, what, unit)
  for _, entry in ipairs(world.shortfalls) do
    if entry.what == what and entry.unit == unit then return entry end
  end
end

-- A script that removes every rule of a kind but those named.
function fixture.only(kind, ...)
  local keep, lines = {}, {}
  for _, name in ipairs { ... } do keep[name] = true end
  local _, env = fixture.generated { size = "8x8", generate = false }
  for _, rule in ipairs(env.rules[kind]) do
    if not keep[rule.name] then lines[#lines + 1] = ("remove.%s %q\n"):format(kind, rule.name) end
  end
  return table.concat(lines)
end

-- Whether `count` of `trials` is within four standard deviations of the share.
function fixture.near_share(count, trials, share)
  local close = math.abs(count - trials * share) <= 4 * math.sqrt(trials * share * (1 - share))
  return close, ("%d of %d is not near %g"):format(count, trials, share)
end

return fixture
