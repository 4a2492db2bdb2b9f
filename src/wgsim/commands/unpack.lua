-- wgsim unpack SAVE: writes out the rules that a save holds, without running any of them.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local container = require("wgsim.save.container")
local edits = require("wgsim.rules.edits")
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local manifest = require("wgsim.rules.manifest")
local new_files = require("wgsim.files.new_files")
local read = require("wgsim.save.read")
local stable = require("wgsim.util.stable")

local DESCRIPTION = "Writes a save's script, mods and edited base files, and prints the command that resumes with them."

---@param rules Bundle
---@return BundledMod? mod that replaces the base files as the save does
local function mod_of_edits(rules)
  local files, originals = { [manifest.FILE] = new_files.manifest(edits.UNPACKED) }, {}
  for file, edit in pairs(rules.edits) do
    if file:lower():find("%.lua$") then
      files[edits.FOLDER .. file], originals[file] = edit.text or "", edit.original
    end
  end
  files[edits.ORIGINALS] = json.encode(originals) .. "\n"
  return next(originals) and { name = edits.UNPACKED, files = files, run = {} }
end

---@param mod BundledMod
---@param folder string
---@param texts table<string, string> gains its files
---@return string path to pass to --mod
local function place_files(mod, folder, texts)
  local alone = not mod.files[manifest.FILE] and #mod.run == 1 and mod.run[1] == mod.name .. ".lua" and mod.run[1]
  local inner = alone and not next(mod.files, next(mod.files)) and "" or mod.name .. "/"
  for file, text in pairs(mod.files) do
    if ("/" .. inner .. file .. "/"):find("/%.?%.?/") or (inner .. file):find("%c") then
      errors.fail(("the save names a file outside its mod: %s"):format((inner .. file):gsub("%c", " ")))
    end
    texts[folder .. inner .. file] = text
  end
  return alone and folder .. inner .. alone or folder .. mod.name
end

---@param mod BundledMod
---@return boolean whether the world holds an edit that this mod would make again
local function has_edited(mod)
  for _, text in pairs(mod.joined and mod.files or {}) do
    if text:find("[\"']resumed[\"']") then return true end
  end
  return false
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim unpack", DESCRIPTION, "quiet"):usage("Usage: wgsim unpack FILE --out DIR")
  parser:argument("file", "A save, such as out/standard-1/world.wgs."):args("?")
  parser:option("--out", "Where the files go. Default unpacked."):argname("DIR"):count("0-1")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if not request.file then errors.usage("name a save, as in: wgsim unpack out/standard-1/world.wgs --out unpacked") end
  local rules = container.read(request.file, read.header).rules --[[@as Bundle]]
  local folder, texts, seen, lines = (request.out or "unpacked"):gsub("/*$", "/", 1), {}, {}, {}
  local words = { "wgsim", "resume", (request.file:gsub("^%-", "./-")) }
  rules.mods[#rules.mods + 1] = mod_of_edits(rules)
  for place, mod in ipairs(rules.mods) do
    -- --mod can replace only the first of two mods with one name.
    local path = place_files(mod, seen[mod.name] and folder .. place .. "/" or folder, texts)
    if has_edited(mod) then
      lines[#lines + 1] = { "Note", path .. " has made its edit. Passing it again would repeat that" }
    elseif not seen[mod.name] then
      cli.add_option(words, place == rules.base and "rules" or "mod", path)
    end
    seen[mod.name] = true
  end
  new_files.write(texts)
  if request.quiet then return end
  for index, path in ipairs(stable.keys(texts)) do
    table.insert(lines, index, { index == 1 and "Files" or "", path })
  end
  lines[#lines + 1] = { "Resume", console.command_to_show(words) }
  console.table(lines)
end
