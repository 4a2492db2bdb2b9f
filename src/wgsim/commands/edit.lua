-- wgsim edit FILE MOD: copies a base file into a mod, where it takes the original's place.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local edits = require("wgsim.rules.edits")
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local lfs = require("lfs")
local manifest = require("wgsim.rules.manifest")
local mods = require("wgsim.rules.mod")
local new_files = require("wgsim.files.new_files")
local suggest = require("wgsim.util.suggest")

local DESCRIPTION = "Copies a file of the base rules into a mod's replace/ folder, making the mod if need be."

---@param typed string
---@param base Mod
---@return string file its path in the base rules
local function find_file(typed, base)
  local wanted = typed:gsub("\\", "/"):gsub("^%./", ""):gsub("^rules/", ""):gsub("/+$", "")
  local files, near = base.list(), {}
  for _, file in ipairs(files) do
    if file == wanted or file == wanted .. ".lua" then return file end
    near[#near + 1] = ("/" .. file):find("/" .. wanted, 1, true) and file or nil
  end
  return errors.fail(("the base rules have no file %s.%s")
    :format(typed, near[1] and " There are: " .. table.concat(near, ", ") or suggest(wanted, files))) --[[@as string]]
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim edit", DESCRIPTION, "quiet"):usage("Usage: wgsim edit FILE MOD")
  parser:argument("file", "Its path in the base rules, such as terrain/biomes.lua."):args("?")
  parser:argument("mod", "The mod's folder."):args("?")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  local folder = tostring(request.mod or ""):gsub("/+$", "")
  if folder == "" then errors.usage("name a base file and a mod, as in: wgsim edit terrain/biomes.lua my_mod") end
  local base, mode = mods.base(), lfs.attributes(folder, "mode")
  local file = find_file(request.file, base)
  -- A new folder here would hide the mod that --mod finds by this name.
  local found = not mode and not folder:find("/") and mods.by_name(folder, "mods")
  if found and found.shipped then errors.fail(folder .. " is the name of a shipped mod: choose another") end
  if found then folder, mode = found.path --[[@as string]], lfs.attributes(found.path, "mode") end
  if mode ~= "directory" and (mode or folder:lower():find("%.lua$") or folder:lower():find("%.zip$")) then
    errors.fail(folder .. " is not a folder, and only a folder can hold a base file")
  end
  local path, list = folder .. "/" .. edits.FOLDER .. file, folder .. "/" .. edits.ORIGINALS
  local originals, text = manifest.decode(mods.read_file(list) or "{}", list), base.read(file) --[[@as string]]
  local texts = { [path] = text }
  if not lfs.attributes(folder .. "/" .. manifest.FILE) then
    texts[folder .. "/" .. manifest.FILE] = new_files.manifest(folder)
  end
  new_files.write(texts)
  originals[file] = require("shipped.hashes")[file] or edits.NEW
  new_files.put(list, json.encode(originals) .. "\n")
  if request.quiet then return end
  console.table { { "Edit", path }, { "Run", console.command { "wgsim", "standard", "--mod", folder } } }
end
