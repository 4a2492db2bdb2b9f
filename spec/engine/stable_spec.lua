-- Sorted keys, the stable sort, streams and the sandbox's small functions, against plain models in Lua.
local support = require("spec.support")
local core = require("wgsim.core")
local stable = require("wgsim.util.stable")

local SIZES = { 0, 1, 2, 3, 7, 63, 64, 65, 66, 128, 129, 700 }
local RANKS = { number = 1, string = 2, boolean = 3 }
local ODD_KEYS = { true, false, "", "a", "a\0", "a\0b", "\255", 0.5, -0.5, 2 ^ 63, -2 ^ 64, math.huge, -math.huge,
  math.maxinteger, math.mininteger }

local function key_before(a, b)
  if type(a) ~= type(b) then return RANKS[type(a)] < RANKS[type(b)] end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

local function random_map(rng, size)
  local map, keys = {}, {}
  while #keys < size do
    local whole = rng:integer(-500, 500)
    local key = ({ whole, whole + 0.25, "k" .. whole, ODD_KEYS[whole % #ODD_KEYS + 1] })[rng:integer(1, 4)]
    if map[key] == nil then map[key], keys[#keys + 1] = rng:chance(0.9), key end
  end
  table.sort(keys, key_before)
  return map, keys
end

local function view_of(map)
  return setmetatable({}, { __index = map, __pairs = function() return next, map end })
end

describe("sorted keys", function()
  it("come in the model's order, from a table and through __pairs", function()
    for _, size in ipairs(SIZES) do
      local map, expected = random_map(core.rng(size), size)
      for _, source in ipairs { map, view_of(map) } do
        local walked, stepped, values = {}, {}, {}
        for key, value in stable.pairs(source) do walked[#walked + 1], values[key] = key, value end
        for key in stable.next, source do stepped[#stepped + 1] = key end
        assert.same({ expected, expected, expected, map }, { stable.keys(source), walked, stepped, values })
      end
    end
  end)

  it("skip what is removed on the way, and not meet what is added", function()
    local map, walked = { a = 1, b = 2, c = 3 }, {}
    for key in stable.pairs(map) do walked[#walked + 1], map.b, map.d = key, nil, 4 end
    assert.same({ "a", "c" }, walked)
  end)

  it("honour __pairs on a userdata, and refuse one without", function()
    local object, walked = core.rng(1), {}
    assert.error_matches(function() stable.pairs(object) end, "pairs needs a table, not userdata")
    debug.setmetatable(object, debug.getmetatable(view_of { b = 2, a = 1 }))
    for key, value in stable.pairs(object) do walked[#walked + 1] = key .. value end
    assert.same({ "a1", "b2" }, walked)
  end)

  it("refuse a key with an address, among few or many", function()
    for _, size in ipairs(SIZES) do
      local map = random_map(core.rng(size), size)
      map[print] = 1
      assert.error_matches(function() stable.keys(map) end, "a function as a key has no fixed order")
    end
  end)
end)

describe("the stable sort", function()
  it("agrees with a sort by value and then place", function()
    for _, size in ipairs(SIZES) do
      local rng, list, numbers = core.rng(size), {}, {}
      for place = 1, size do
        list[place] = { value = rng:integer(1, 9), place = place }
        numbers[place] = list[place].value
      end
      local expected = table.move(list, 1, size, 1, {})
      table.sort(expected, function(a, b) return a.value < b.value or a.value == b.value and a.place < b.place end)
      stable.sort(list, function(a, b) return a.value < b.value end)
      stable.sort(numbers)
      assert.same(expected, list)
      for place = 1, size do assert.equal(expected[place].value, numbers[place]) end
    end
  end)

  it("leaves the list alone when a comparison fails", function()
    local list = { 3, 2, 1, "x" }
    assert.error_matches(function() stable.sort(list) end, "attempt to compare")
    assert.same({ 3, 2, 1, "x" }, list)
  end)

  it("lets a hook stop it, as the time limit does", function()
    local list = {}
    for place = 1, 50000 do list[place] = -place end
    debug.sethook(function()
      debug.sethook()
      error("stopped")
    end, "", 500)
    local ok = pcall(stable.sort, list)
    debug.sethook()
    assert.is_false(ok)
  end)
end)

describe("hashing in pieces", function()
  it("gives what hashing each in turn does", function()
    for length = 0, 40 do
      local text, expected = ("Some text, with high bytes: \200\255 and then more"):sub(1, length), 7
      for piece in text:gmatch("..?.?") do expected = core.hash(expected, piece) end
      assert.equal(expected, core.hash_pieces(7, text, 3))
    end
  end)
end)

describe("streams", function()
  local stream = require("wgsim.world.rng")

  it("are the hash of the seed, the name, the turn and any key", function()
    local world = { _seed = -5, turn = 7, _private = { streams = {} } }
    local model = core.rng(core.hash(-5, "name", 7))
    for _ = 1, 3 do assert.equal(model:number(), stream(world, "name"):number()) end
    for _, key in ipairs { 3, "three" } do
      assert.equal(core.rng(core.hash(-5, "name", 7, key)):number(), stream(world, "name", key):number())
    end
  end)

  it("draw from lists as the model does", function()
    for _, size in ipairs(SIZES) do
      local rng, model, list, sums = core.rng(size), core.rng(size), {}, { [0] = 0 }
      for place = 1, size do list[place], sums[place] = { weight = place % 4 / 3 }, sums[place - 1] + place % 4 / 3 end
      assert.equal(size > 0 and list[model:integer(1, size)] or nil, rng:pick(list))
      local drawn, place = model:number() * sums[size], 1
      while place <= size and drawn >= sums[place] do place = place + 1 end
      assert.equal(list[place], (rng:weighted(list)))
    end
  end)
end)

describe("the environment's", function()
  local env = support.load({ rules = false }).env

  it("round and clamp agree with their formulas", function()
    for _, value in ipairs { 0, 3, -2.5, 2.5, 0.49, -0.51, 1e300, -math.huge, math.maxinteger } do
      assert.equal(tostring(math.floor(value + 0.5)), tostring(env.round(value)))
      assert.equal(tostring(value < -1 and -1 or value > 2.75 and 2.75 or value), tostring(env.clamp(value, -1, 2.75)))
    end
  end)

  it("round and clamp call the method of a table or a userdata", function()
    local methods = { round = function() return "round" end, clamp = function(_, low, high) return low .. high end }
    for _, object in ipairs { {}, core.rng(1) } do
      debug.setmetatable(object, { __index = methods })
      assert.same({ "round", "12" }, { env.round(object), env.clamp(object, 1, 2) })
    end
  end)

  it("format shows no address", function()
    local text = env.string.format("%%p %s %s %d %d %s", {}, print, 1, 2, core.rng(1))
    assert.equal("%p table function 1 2 userdata", text)
    assert.error_matches(function() env.string.format("%%%-20p", 1) end, "address")
  end)
end)
