-- wgsim new: writes a working mod or map script, set up for a LuaLS editor.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local lfs = require("lfs")
local mods = require("wgsim.rules.mod")
local new_files = require("wgsim.files.new_files")

local DESCRIPTION = "Starts a mod or a map script in a new folder, with completion and type checks for LuaLS editors."
local EDITOR_SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable", "coroutine": "disable" },
  "workspace.library": [%s],
  "workspace.ignoreDir": ["spec"],
  "workspace.checkThirdParty": false
}
]]

---Templates call their own rules NAME, so that two mods made from one can load together.
---@param template string
---@param name string the folder's
---@return string
local function from_template(template, name)
  local text, problem = mods.read_file(("%s/src/templates/%s.lua"):format(mods.ROOT, template))
  if not text then errors.fail("cannot read " .. problem) end
  local words = name:lower():gsub("[^%w]+", "_"):match("^[%d_]*(.-)_*$")
  local parts = { NAME = words == "" and "my" or words, FILE = ("%q"):format("/" .. name .. ".lua") }
  return ((text or ""):gsub("%f[%u]%u%u%u%u%f[%U]", parts))
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim new", DESCRIPTION, "quiet"):usage("Usage: wgsim new NAME [--script]")
  parser:argument("name", "The folder to make."):args("?"):target("folder")
  parser:flag("--script", "Start a map script, and not a mod.")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  local folder = (request.folder or ""):gsub("/+$", ""):gsub("%.lua$", "")
  if folder == "" then errors.usage("name the mod, as in: wgsim new my_mod\nSee wgsim new --help.") end
  if lfs.symlinkattributes(folder) then errors.fail(folder .. " already exists: choose another name") end

  local name = folder:match("[^/]*$")
  local template = request.script and "script" or "mod"
  local path = ("%s/%s.lua"):format(folder, name)
  new_files.write {
    [path] = from_template(template, name),
    [("%s/spec/%s_spec.lua"):format(folder, name)] = from_template(template .. "_spec", name),
    [folder .. "/mod.json"] = new_files.manifest(folder),
    [folder .. "/.luarc.json"] = EDITOR_SETTINGS:format(json.encode(mods.ROOT .. "/src/types")),
  }
  if request.quiet then return end
  local command = request.script and { "wgsim", path } or { "wgsim", "standard", "--mod", folder }
  local lines = {
    { "Edit", path },
    { "Check", console.command { "wgsim", "check", "--mod", folder } },
  }
  if cli.has("test") then lines[#lines + 1] = { "Test", console.command { "wgsim", "test", folder } } end
  lines[#lines + 1] = { "Run", console.command(command) .. " --seed 1" .. (cli.has("--watch") and " --watch" or "") }
  console.table(lines)
end
