local support = require("spec.support")

local ruleset = support.load {}

local function terrain(options)
  options.ruleset, options.generate = ruleset, false
  local world = support.world(options)
  for _, stage in ipairs { "elevation", "sea_level", "water_bodies", "hollows", "coasts" } do
    support.run_stage(world, stage)
  end
  return world
end

-- In hexes, from one end of a range to the other.
local function longest_range(world)
  local high, longest = world.height:ge(67), 0
  for _, range in pairs(world:cells(high):group(world:components(high).id)) do
    if #range > longest then
      local tip = range:best(world:spread { from = { range[1] }, through = high }.cost)
      longest = math.max(longest, range:max(world:spread { from = { tip }, through = high }.cost) + 1)
    end
  end
  return longest
end

describe("the land of 24 seeds", function()
  local worlds = {}
  setup(function()
    for seed = 1, 24 do worlds[seed] = terrain { seed = seed, size = "128x80" } end
  end)

  it("seldom has an ocean from pole to pole down the middle", function()
    local parted = 0
    for _, world in ipairs(worlds) do
      local land_in, open = world:cells(world.surface.land):tally(world.x), false
      for x = 45, 83 do open = open or not land_in[x] end
      parted = parted + (open and 1 or 0)
    end
    assert.is_true(parted <= #worlds / 3, parted)
  end)

  it("never lies on the seam, nor nearly all in one mass", function()
    for _, world in ipairs(worlds) do
      local land = world:cells(world.surface.land)
      assert.equal(0, land:count(world.x:is(0, 127)), world.seed)
      assert.is_true(land:max(world.body_size) < 0.85 * #land, world.seed)
    end
  end)

  it("has chains of mountains as long as Earth's", function()
    local sum = 0
    for _, world in ipairs(worlds) do sum = sum + longest_range(world) / math.sqrt(world:count(world.surface.land)) end
    assert.is_true(sum / #worlds >= 0.3, sum / #worlds) -- Earth's by this measure, without Antarctica
  end)
end)

describe("a heightmap's", function()
  -- Two halves of one grey, a band of the other between them, and a thread two pixels wide across the band.
  local function threaded(halves, band, gap)
    local painter = support.world { rules = false, size = "1x1", script = ([[
      define.export "thread" { write = function(_, out)
        out:picture("thread.png", 240, 160, function(canvas)
          canvas:path { path = "M0 0L240 0L240 160L0 160Z", fill = %d * 0x010101 }
          canvas:path { path = "M100 0L140 0L140 160L100 160Z", fill = %d * 0x010101 }
          canvas:path { path = "M90 74L%d 74L%d 76L90 76Z", fill = %d * 0x010101 }
        end)
      end }]]):format(halves, band, 140 - gap, 140 - gap, halves) }
    local world = terrain { size = "24x16", heightmap = support.export(painter, "thread") .. "/thread.png" }
    local body = world:components(world.surface).id
    return body[world:cell(2, 8)] == body[world:cell(21, 8)]
  end

  it("strait stays open, and a blind inlet opens none", function()
    assert.is_true(threaded(30, 70, 0))
    assert.is_false(threaded(30, 70, 3))
  end)

  it("isthmus stays whole, and a spit makes none", function()
    assert.is_true(threaded(70, 30, 0))
    assert.is_false(threaded(70, 30, 3))
  end)

  local data = support.shared("data")
  if not data then return pending("the shared test data is absent") end

  it("Mediterranean is a sea, and its Americas are joined, at 128x64", function()
    local world = terrain {
      size = "128x64", heightmap = data .. "/earth/earth.png", set = { latitude = "90:-90", wrap = true },
    }
    local function at(north, east) return world:cell((east + 180) * 128 // 360, (90 - north) * 64 // 180) end
    assert.equal("sea", world.surface[at(35, 19)].name)
    assert.is_true(world.landmass[at(40, -100)] > 0)
    assert.equal(world.landmass[at(40, -100)], world.landmass[at(-10, -55)])
  end)

  it("Dover and Gibraltar are open, and its Hungary is dry", function()
    local world = terrain { size = "120x83", heightmap = data .. "/heightmaps/europe.png" }
    local england, france = world.landmass[world:cell(33, 48)], world.landmass[world:cell(38, 58)]
    assert.is_true(england > 0 and france > 0 and england ~= france)
    local waters = world:components(world.surface).id
    assert.equal(waters[world:cell(10, 70)], waters[world:cell(44, 73)])
    assert.equal(0, world:count(world.surface.water & world.x:between(57, 68) & world.y:between(57, 65)))
  end)
end)
