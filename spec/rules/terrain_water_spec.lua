local invariants = require("spec.support.invariants")
local support = require("spec.support")

local COLUMNS, ROWS = 61, 51 -- an odd count of rows has a true mirror from north to south

local function shaped(elevation, settings, more)
  settings.players, settings.wrap = 0, false
  local script = 'patch.stage "elevation" { run = function(world) local u, v = world.u - 0.5, world.v - 0.5\n'
    .. "world.elevation = %s end } %s"
  return support.world { size = COLUMNS .. "x" .. ROWS, set = settings, script = script:format(elevation, more or "") }
end

local function place(world, cell)
  local x, y = world:xy(cell)
  return x + y % 2 / 2, y
end

-- The mean step of water on land, eastwards and southwards.
local function drift(world)
  local land, east, south = world:cells(world.surface.land), 0, 0
  for cell in land:each() do
    local x, y = place(world, cell)
    local to_x, to_y = place(world, world.downstream[cell])
    east, south = east + to_x - x, south + to_y - y
  end
  return east / #land, south / #land
end

-- A picture of random terraces, whose flats and hollows are where ties arise. `flip` mirrors it.
local function terraces(seed, flip)
  local painter = support.world { rules = false, size = "1x1", seed = seed, script = ([[
    define.export "terraces" { write = function(world, out)
      out:picture("terraces.png", 120, 90, function(canvas)
        canvas:path { path = "M0 0L120 0L120 90L0 90Z", fill = 0 }
        local rng = world:rng("terraces")
        for step = 1, 40 do
          local corners, x, y = {}, rng:number(25, 95), rng:number(20, 70)
          for corner = 1, 5 do
            local reach = rng:number(0.5, 1) * (36 - step * 0.7)
            local dx, dy = x + math.cos(corner * 1.26) * reach - 60, y + math.sin(corner * 1.26) * reach - 45
            corners[corner] = ("%%.3f %%.3f"):format(60 + dx * %d, 45 + dy * %d)
          end
          canvas:path { path = "M" .. table.concat(corners, "L") .. "Z", fill = (55 + step * 3) * 0x010101 }
        end
      end)
    end }]]):format(flip[1], flip[2]) }
  return support.export(painter, "terraces") .. "/terraces.png"
end

describe("water", function()
  it("drains a mirrored heightmap as a mirror image, favouring no side", function()
    local ruleset, east, south, seeds = support.load {}, 0, 0, 3
    for seed = 1, seeds do
      local first_east, first_south
      for _, flip in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } } do
        local world = support.world {
          ruleset = ruleset, seed = seed, size = COLUMNS .. "x" .. ROWS, heightmap = terraces(seed, flip),
          set = { players = 0 },
        }
        local dx, dy = drift(world)
        first_east, first_south = first_east or dx, first_south or dy
        assert.near(first_east, dx * flip[1], 0.08)
        assert.near(first_south, dy * flip[2], 0.08)
        east, south = east + dx / 4 / seeds, south + dy / 4 / seeds
      end
    end
    -- Whatever slope the pictures have cancels among their mirrors, and leaves the bias of the rules.
    assert.near(0, east, 0.02)
    assert.near(0, south, 0.02)
  end)

  it("runs outwards from a cone", function()
    local world = shaped("-((u * 61) ^ 2 + (v * 44.2) ^ 2):sqrt()", { land = 45 })
    local function radius(cell)
      local x, y = place(world, cell)
      return math.sqrt((x - 30.25) ^ 2 + ((y - 25) * 0.866) ^ 2)
    end
    local land, outwards = world:cells(world.surface.land), 0
    for cell in land:each() do outwards = outwards + radius(world.downstream[cell]) - radius(cell) end
    assert.is_true(outwards / #land >= 0.75)
  end)

  -- A valley that runs east, with a pond below the sea's level half way down it.
  local VALLEY = "where((u * u + v * v):lt(0.0012), -9, v:abs() * 2 - u - where(u:gt(0.4), 5, 0))"
  local function rain(amount)
    return ('patch.stage "rainfall" { run = function(w) w.rainfall = where(w.surface.sea, 0, %g) end }'):format(amount)
  end

  it("passes through a pond on its way to the sea", function()
    local world = shaped(VALLEY, { land = 89.5 }, rain(12))
    local cell = world:cell(30, 25)
    assert.is_true(world.surface[cell].lake)
    local flux = world.flux[cell]
    while world.downstream[cell] >= 0 do cell = world.downstream[cell] end
    assert.is_true(world.surface[cell].sea and world.flux[cell] > flux)
    invariants.geography(world)
  end)

  it("ends in a desert lake that loses all its inflow", function()
    local world = shaped(VALLEY, { land = 89.5, latitude = "25:20" }, rain(0.05))
    assert.is_true(world.surface[world:cell(30, 25)].lake)
    assert.equal(-1, world.downstream[world:cell(30, 25)])
    invariants.geography(world)
  end)
end)
