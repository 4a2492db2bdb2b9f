-- Base files that someone changed: in place, under a mod's replace/ folder, or as a save holds them.
local core = require("wgsim.core")
local families = require("wgsim.rules.families")
local manifest = require("wgsim.rules.manifest")
local mods = require("wgsim.rules.mod")
local suggest = require("wgsim.util.suggest")

local edits = {}

edits.FOLDER, edits.ORIGINALS = "replace/", "replace/originals.json"
-- By ruleset and file, the texts that were found to be as shipped. Each export and checkpoint asks again.
local unedited = setmetatable({}, { __mode = "k" })

---The mod that `wgsim unpack` makes of a save's edits. Passed back, it takes the place of them all.
edits.UNPACKED = "edited_rules"
---The original of a file that the base rules lack.
edits.NEW = "new"

---The table files, whose form is stable, so an edit of one never goes stale: see rules/README.md.
local TABLES = { ["terrain/biomes.lua"] = true, ["cultures/types.lua"] = true, ["disasters/natural.lua"] = true }

---@class Edit
---@field text string|false false if the file was deleted
---@field original? string the hash of the file that it was made from
---@field mod? Mod the one that holds it, unless a save does

---@param text string
---@return string hash whatever its line ends
function edits.hash(text)
  return ("%016x"):format(core.hash(text:find("\r", 1, true) and text:gsub("\r", "") or text))
end

---@param mod Mod
---@param base? Mod
---@return table<string, Edit> edits by the base file's path
function edits.of_mod(mod, base)
  local found, originals = {}, nil
  for _, path in ipairs(base and mod.run or {}) do
    local file = path:match("^" .. edits.FOLDER .. "(.*)")
    ---@cast base Mod
    -- Without a manifest, replace/ may be a folder of rules like any other.
    if file and (mod.manifest or base.read(file)) then
      if not originals then
        mod.files[edits.ORIGINALS] = mod.read(edits.ORIGINALS)
        originals = manifest.decode(mod.files[edits.ORIGINALS] or "{}", mod.prefix .. edits.ORIGINALS)
      end
      mod.files[path] = mod.read(path)
      found[file] = { text = mod.files[path], original = originals[file], mod = mod }
    end
  end
  return found
end

---@param file string
---@param edit Edit
---@param base Mod as installed
---@return Problem?
function edits.problem(file, edit, base)
  local text, place = base.read(file), edit.mod and "@" .. edit.mod.prefix .. edits.FOLDER .. file
  local message
  if not text and edit.mod and edit.original ~= edits.NEW then
    message = ("the base rules have no file %s to replace.%s"):format(file, suggest(file, base.list()))
  elseif TABLES[file] or file:find("^placement/resources/") or not edit.original or edit.text == (text or false) then
    return nil
  elseif edit.original ~= (require("shipped.hashes")[file] or edits.NEW) then
    message = ("%s was made from a rules/%s that has since %s. ")
      :format(edit.mod and "this file" or "a file in the save", file, text and "changed" or "gone")
      .. (edit.mod and ("Move it away, run wgsim edit %s MOD, and make your change again"):format(file)
        or "--current-rules drops the edited files")
  end
  return message and { source = place, line = 1, message = message }
end

---@param ruleset Ruleset
---@return table<string, Edit> edits the base files that differ from those shipped, but for the ones that mods replace
function edits.of_base(ruleset)
  local base, hashes, found = ruleset.base --[[@as Mod]], require("shipped.hashes"), {}
  local same = unedited[ruleset] or {}
  unedited[ruleset] = same
  local function compare(file, text)
    local edit = ruleset.edits[file]
    if ruleset.families[families.of(file)] == false or edit and edit.mod then return end
    if text and (same[file] == text or edits.hash(text) == hashes[file]) then
      same[file] = text
    else
      found[file] = { text = text or false, original = hashes[file] or edits.NEW }
    end
  end
  local texts = {}
  for _, file in ipairs(base.run) do texts[file] = base.files[file] or base.read(file) end
  for file, text in pairs(base.files) do texts[file] = text end
  for file, text in pairs(texts) do compare(file, text) end
  for file in pairs(hashes) do
    if not texts[file] and ruleset.families[families.of(file)] then compare(file, nil) end
  end
  return found
end

---@param base Mod
---@param chosen table<string, Edit>
---@return Mod base that reads those files in place of its own
function edits.apply(base, chosen)
  local edited = setmetatable({}, { __index = base })
  function edited.read(file)
    if not chosen[file] then return base.read(file) end
    return chosen[file].text or nil
  end
  function edited.list()
    if not next(chosen) then return base.list() end
    local files = {}
    for _, file in ipairs(base.list()) do files[#files + 1] = not chosen[file] and file or nil end
    for file, edit in pairs(chosen) do files[#files + 1] = edit.text and file:lower():find("%.lua$") and file or nil end
    return mods.in_load_order(files)
  end
  return edited
end

return edits
