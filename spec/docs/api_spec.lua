-- The public API cannot change once released, so nothing may join it unnoticed.
local support = require("spec.support")

local world, env = support.world { size = "8x8", rules = false, script = [[
  define.export "e" { write = function(world, out)
    local state = world.state
    state.out, state.file = out, out:file("e.txt")
    out:picture("e.svg", 9, 9, function(canvas)
      state.canvas, state.map = canvas, canvas:map(world, { x = 0, y = 0, width = 9, height = 9 })
    end)
  end }]] }
support.export(world, "e")
local handed = world.state
local objects = {
  World = world, Expr = world.x + 1, Cells = world.all, Rng = world:rng("r"), Impact = world:impact(),
  Bids = world.all:bid {}, Outcome = world.all:bid {}:settle(),
  Array = world:array(1), Output = handed.out, OutputFile = handed.file, Canvas = handed.canvas, CanvasMap = handed.map,
}

local TYPES = support.shell({ "sh", "-c", "cat src/types/*.lua" }).stdout
local DOCS = support.shell({ "cat", "docs/script-api.md", "docs/rules.md", "docs/map.md" }).stdout
local CODE = DOCS:gsub("```.-```", ""):gsub("[^`]*(`[^`]*`)", "%1")

local function public_names(...)
  local names = {}
  for _, holder in pairs { ... } do
    for name in next, type(holder) == "table" and holder or {} do
      if type(name) == "string" and not name:find("^_") then names[name] = true end
    end
  end
  return names
end

-- Where __index is a function, the methods are in one of its upvalues.
local function methods_of(class, object)
  if class == "Expr" then return require("wgsim.expr.expr").method_names() end
  if class == "Cells" then return require("wgsim.core").list_methods end
  local index = (debug.getmetatable(object) or {}).__index
  if type(index) ~= "function" then return index end
  for place = 1, debug.getinfo(index, "u").nups do
    local name, value = debug.getupvalue(index, place)
    if name == class then return value end
  end
end

local function declared(class)
  local names = {}
  for name in TYPES:gmatch("function " .. class .. ":([%w_]+)") do names[name] = true end
  for name in TYPES:match("@class " .. class .. "\n(.-)local"):gmatch("@field (%a[%w_]*)") do names[name] = true end
  return names
end

local function assert_documented(names)
  for name in pairs(names) do assert(CODE:find("%f[%w_]" .. name .. "%f[^%w_]"), name .. " is not in the docs") end
end

describe("what rules can reach", function()
  for class, object in pairs(objects) do
    it("in " .. class .. " is what the types declare, and is documented", function()
      local names = public_names(object, methods_of(class, object))
      assert.are.same(declared(class), names)
      assert_documented(names)
    end)
  end

  it("as globals is documented, and declared unless Lua has it", function()
    assert_documented(public_names(env, env.string, env.table, env.math, env.utf8))
    for name, value in next, env do
      if type(value) == "function" and not _G[name] then assert.matches("function " .. name .. "%(", TYPES) end
    end
  end)

  it("never leads to the machine, even through private names", function()
    local forbidden = { [_G] = true, [load] = true, [require] = true, [dofile] = true, [string.dump] = true }
    for _, library in ipairs { io, os, debug, package, require("lfs") } do
      for _, value in pairs(library) do forbidden[value] = type(value) == "function" or nil end
    end
    local queue, paths = { env, objects }, { [env] = "_ENV", [objects] = "" }
    local function reach(value, path)
      assert(not forbidden[value], path)
      if (type(value) == "table" or type(value) == "userdata") and not paths[value] then
        queue[#queue + 1], paths[value] = value, path
      end
    end
    for _, holder in ipairs(queue) do
      for key, value in next, type(holder) == "table" and holder or {} do
        reach(key, "a key of " .. paths[holder])
        reach(value, paths[holder] .. "." .. tostring(key))
      end
      reach(env.getmetatable(holder), "the metatable of " .. paths[holder])
      reach((debug.getmetatable(holder) or {}).__index, paths[holder])
    end
  end)
end)
