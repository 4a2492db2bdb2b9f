-- wgsim test PATH: runs a mod's own busted specs, which reach the engine with require "wgsim".
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local lfs = require("lfs")

local DESCRIPTION = "Runs the busted specs of a mod: its files named *_spec.lua. They run outside the sandbox."

---@param path string
---@return boolean
local function holds_specs(path)
  if lfs.attributes(path, "mode") ~= "directory" then return path:find("_spec%.lua$") ~= nil end
  for name in lfs.dir(path) do
    if not name:find("^%.") and holds_specs(path .. "/" .. name) then return true end
  end
  return false
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim test", DESCRIPTION, ""):usage("Usage: wgsim test PATH [--filter PATTERN]")
  parser:argument("path", "A mod's folder, or one spec."):args("?")
  parser:option("--filter", "Run only the tests whose names match this Lua pattern."):argname("PATTERN")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if not request.path then errors.usage("name a mod, as in: wgsim test my_mod\nSee wgsim test --help.") end
  if not lfs.attributes(request.path) then errors.fail("cannot find " .. request.path) end
  if not holds_specs(request.path) then errors.fail(request.path .. " holds no file named *_spec.lua") end
  if not package.searchpath("busted.runner", package.path) then
    errors.fail("this needs busted for Lua 5.4: on Debian or Ubuntu, install lua-busted")
  end
  local words = { "--pattern=_spec%.lua$" }
  words[#words + 1] = request.filter and "--filter=" .. request.filter
  words[#words + 1] = (request.path:gsub("^%-", "./-"))
  rawset(_G, "arg", words) -- where busted looks for its options
  require("busted.runner") { standalone = false }
end
