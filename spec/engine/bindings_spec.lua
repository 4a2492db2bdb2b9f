-- No value from Lua may crash the C code. Under VARIANT=sanitize, a stray read or an overflow fails these too.
local support = require("spec.support")
local codec, core, media = require("wgsim.codec"), require("wgsim.core"), require("wgsim.media")
local good_calls = require("spec.engine.binding_calls")

local RANDOM_CALLS = 150

local function find_bindings()
  local found = {}
  local function add(prefix, functions)
    for name, value in pairs(functions) do
      if type(value) == "function" and debug.getinfo(value, "S").what == "C" then found[prefix .. name] = value end
    end
  end
  add("codec.", codec)
  add("core.", core)
  add("heightmap.", require("wgsim.heightmap"))
  add("media.", media)
  add("zip.", require("wgsim.zip"))
  local bids, outcome = good_calls["bids:settle"](), good_calls["outcome:award"]()
  for prefix, tables in pairs {
    ["node:"] = { core.node_metatable, core.node_methods }, ["list:"] = { core.list_metatable, core.list_methods },
    ["bids:"] = { debug.getmetatable(bids), debug.getmetatable(bids).__index },
    ["outcome:"] = { debug.getmetatable(outcome).__index },
  } do
    for _, functions in ipairs(tables) do add(prefix, functions) end
  end
  for key, metatable in pairs(debug.getregistry()) do
    local type_name = type(key) == "string" and type(metatable) == "table" and key:match("^wgsim%.(.*)")
    if type_name then
      add(type_name .. ":", metatable)
      if type(metatable.__index) == "table" then add(type_name .. ":", metatable.__index) end
    end
  end
  return found
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

-- Each makes a value afresh, since a call may change or close it.
local bad_values = { function() return nil end }
for _, value in ipairs {
  0, 1, -1, 35, 64, 256, (1 << 24) + 1, (1 << 31) - 1, 1 << 31, -(1 << 31), 1 << 32, math.maxinteger, math.mininteger,
  0.5, 1e-320, 3e9, 1e308, -1e308, math.huge, -math.huge, 0 / 0,
  true, false, "", "7", "%s%n\0\255", ("x"):rep(5000), type, io.stdout,
} do
  bad_values[#bad_values + 1] = function() return value end
end
for _, make in ipairs {
  function() return {} end,
  function() return { 0 / 0, "x", {} } end,
  function() return setmetatable({}, { __index = error, __len = function() return 1e9 end }) end,
  function() return core.grid(1, 1, true) end,
  function() return core.grid(2, 40, true) end,
  function() return core.grid(31, 9, false) end,
  function() return core.rng(0) end,
  function() return media.surface(1, 1) end,
  function()
    local closed = media.surface(60, 40)
    closed:close()
    return closed
  end,
} do
  bad_values[#bad_values + 1] = make
end
local larger = support.world { rules = false, size = "20x20" }
for _, value in ipairs {
  larger.here, larger.here:neighbor_max(), larger.all, larger:cells { 399 }, larger._space, larger.all:bid {},
  core.apply("pair", 1, 2),
} do
  bad_values[#bad_values + 1] = function() return value end
end
-- Layers of every type from smaller and larger worlds, holding the ends of their range.
for _, range in ipairs { {}, { 0, 255 }, { -128, 127 }, { 0, 65535 }, { -32768, 32767 }, { -(1 << 24), 1 << 24 } } do
  for _, count in ipairs { 0, 3, 35, 300 } do
    bad_values[#bad_values + 1] = function()
      local layer = core.layer(count, range[1], range[2])
      layer:fill(count == 300 and -math.huge or math.huge)
      return layer
    end
  end
end
bad_values[#bad_values + 1] = function() -- a blur of opposite infinities is NaN
  local layer = core.layer(35)
  layer:set(0, math.huge)
  layer:set(1, -math.huge)
  core.blur(core.grid(7, 5, true), layer, 9, 9)
  return layer
end

-- Every place that holds a value, as { table, key }: the arguments, one more, and all within tables.
local function places_in(arguments)
  local places = {}
  local function visit(holder, key)
    places[#places + 1] = { holder, key }
    if type(holder[key]) ~= "table" then return end
    for _, inner in ipairs(sorted_keys(holder[key])) do visit(holder[key], inner) end
  end
  for i = 1, arguments.n + 1 do visit(arguments, i) end
  return places
end

-- Makes the good call after `spoil` has changed its places.
local function call_spoiled(binding, make_arguments, spoil)
  local arguments = table.pack(make_arguments())
  spoil(places_in(arguments))
  local count = arguments[arguments.n + 1] == nil and arguments.n or arguments.n + 1
  local ok, problem = pcall(binding, table.unpack(arguments, 1, count))
  if not ok and problem == nil then error("an error without a message") end
end

local function put(place, value) place[1][place[2]] = value end

describe("C bindings", function()
  local bindings = find_bindings()
  teardown(function() core.set_threads(1) end)

  it("all have a good call in spec/engine/binding_calls.lua", function()
    for name in pairs(bindings) do assert.is_not_nil(good_calls[name], name .. " has none") end
    for name in pairs(good_calls) do assert.is_function(bindings[name], name .. " is gone") end
  end)

  for _, name in ipairs(sorted_keys(bindings)) do
    local binding, make_arguments = bindings[name], good_calls[name]
    if make_arguments then
      it(name .. " survives any arguments", function()
        assert.has_no.errors(function() binding(make_arguments()) end)
        for place = 1, #places_in(table.pack(make_arguments())) do
          for _, make in ipairs(bad_values) do
            call_spoiled(binding, make_arguments, function(places) put(places[place], make()) end)
          end
        end
        local rng = core.rng(core.hash(name))
        local function pick(list) return list[rng:integer(1, #list)] end
        for _ = 1, RANDOM_CALLS do
          call_spoiled(binding, make_arguments, function(places)
            local from = pick(places)
            put(pick(places), from[1][from[2]]) -- one object in two roles
            for _ = 1, rng:integer(0, 2) do put(pick(places), pick(bad_values)()) end
          end)
        end
        assert.has_no.errors(function() binding(make_arguments()) end)
      end)
    end
  end
end)
