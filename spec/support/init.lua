-- Makes worlds and runs the program for specs.
local lfs = require("lfs")

local ROOT = lfs.currentdir()
local BUILD = ROOT .. "/" .. (os.getenv("WGSIM_BUILD") or "build/release")
package.cpath = BUILD .. "/modules/?.so;" .. package.cpath

-- Loading rules is slow when Lua collects by generations, as its stand-alone interpreter does.
collectgarbage("incremental", 400)

local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local events = require("wgsim.world.events")
local exporter = require("wgsim.run.exporter")
local loader = require("wgsim.rules.loader")
local mods = require("wgsim.rules.mod")
local pipeline = require("wgsim.run.pipeline")
local planner = require("wgsim.run.planner")
local source = require("wgsim.rules.source")
local worlds = require("wgsim.world.world")

local support = { ROOT = ROOT, PROGRAM = BUILD .. "/wgsim" }

-- The program has the base rules precompiled. Here each of their files is compiled once.
local compile, compiled = source.compile, {}
function source.compile(bytes, label, env)
  local known = compiled[label]
  if known and known.bytes == bytes then
    errors.sources["@" .. label] = known.text
    return assert(load(known.code, "@" .. label, "b", env))
  end
  local chunk = compile(bytes, label, env)
  if label:find("^rules/") or label:find("^src/present/") then
    compiled[label] = { bytes = bytes, text = errors.sources["@" .. label], code = string.dump(chunk) }
  end
  return chunk
end

local rulesets = setmetatable({}, { __mode = "k" })
local scratch, made = os.tmpname(), 0
os.remove(scratch)
support._cleanup = setmetatable({}, { __gc = function() os.execute(console.command { "rm", "-rf", scratch }) end })

-- For what several tests only read: it is made when the first of them asks, so a run that leaves them out is spared it.
function support.once(make)
  local results
  return function()
    results = results or table.pack(make())
    return table.unpack(results, 1, results.n)
  end
end

function support.temp_dir()
  made = made + 1
  lfs.mkdir(scratch)
  assert(lfs.mkdir(scratch .. "/" .. made))
  return scratch .. "/" .. made
end

function support.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

function support.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

-- Nil only where there is no ../shared at all, so that a spec cannot skip unnoticed for a file that has moved.
function support.shared(path)
  if not lfs.attributes(ROOT .. "/../shared") then return nil end
  path = ROOT .. "/../shared/" .. path
  return assert(lfs.attributes(path)) and path
end

-- Gives failures the text that a user would see.
local function checked(fn, ...)
  local ok, result = errors.try(fn, ...)
  if not ok then error(tostring(result), 0) end
  return result
end

local function script_of(text)
  return {
    name = "script", key = "script", prefix = "",
    list = function() return { "script.lua" } end,
    read = function(file) return file == "script.lua" and text or nil end,
    find = function(name) return mods.shipped(name, "scripts") or mods.shipped(name, "mods") end,
  }
end

function support.load(options)
  return checked(function()
    local parts = { base = options.rules ~= false and mods.base() or nil, script = script_of(options.script or "") }
    parts.mods = {}
    for index, path in ipairs(options.mods or {}) do parts.mods[index] = mods.named(path, "mods") end
    return loader.load(parts)
  end)
end

local base_rules

local function ruleset_for(options)
  if options.script or options.mods or options.rules == false then return support.load(options) end
  base_rules = base_rules or support.load {}
  return base_rules
end

-- options.ruleset reuses the result of support.load. Worlds with no script or mods share one ruleset.
function support.world(options)
  options = options or {}
  local ruleset = options.ruleset or ruleset_for(options)
  local request = { seed = tostring(options.seed or 1), size = options.size, heightmap = options.heightmap, set = {} }
  request.import = options.import
  for name, value in pairs(options.set or {}) do table.insert(request.set, name .. "=" .. tostring(value)) end
  local world = checked(function()
    local plan = planner.plan(ruleset, request)
    plan.warn = options.warn
    local world = worlds.new(ruleset, plan)
    if options.generate ~= false then pipeline.generate(world) end
    return world
  end)
  rulesets[world] = ruleset
  support.advance(world, options.turns or 0)
  return world, ruleset.env
end

function support.advance(world, turns)
  for _ = 1, turns do checked(pipeline.turn, world) end
end

function support.run_stage(world, name)
  checked(events.run_step, world, world._ruleset.lists.stage[name])
end

function support.run_system(world, name)
  worlds.begin_turn(world)
  checked(events.run_step, world, world._ruleset.lists.system[name])
end

function support.export(world, list)
  local folder = support.temp_dir()
  checked(function()
    local exports = exporter.chosen(rulesets[world], list)
    exporter.check(world, exports)
    exporter.export(world, exports, folder)
  end)
  return folder
end

function support.failure(options)
  local ok, message = pcall(support.world, options)
  assert(not ok, "the run should have failed")
  return message
end

-- Runs any command. `words` may also have `env` and `cwd`.
function support.shell(words)
  local folder, prefix = support.temp_dir(), { "env" }
  for name, value in pairs(words.env or {}) do prefix[#prefix + 1] = name .. "=" .. value end
  local _, how, status = os.execute(("cd %s && %s %s >%s/stdout 2>%s/stderr"):format(
    console.command { words.cwd or ROOT }, console.command(prefix), console.command(words), folder, folder))
  return {
    status = how == "exit" and status or 128 + status,
    stdout = support.read(folder .. "/stdout"),
    stderr = support.read(folder .. "/stderr"),
  }
end

function support.cli(arguments)
  return support.shell { support.PROGRAM, env = arguments.env, cwd = arguments.cwd, table.unpack(arguments) }
end

return support
