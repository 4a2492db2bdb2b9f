-- Writes files for the user to edit. It never replaces one.
local errors = require("wgsim.runtime.errors")
local lfs = require("lfs")
local mods = require("wgsim.rules.mod")
local output = require("wgsim.files.output")
local stable = require("wgsim.util.stable")

local new_files = {}

---@param path string
---@param text string
function new_files.put(path, text)
  for position in path:gmatch("[^/]()/") do
    local above = path:sub(1, position - 1)
    if not lfs.attributes(above) then output.check(above, lfs.mkdir(above)) end
  end
  local file, problem = io.open(path, "wb")
  output.check(path, file, problem)
  ---@cast file file*
  output.check(path, file:write(text))
  output.check(path, file:close())
end

---Writes none of them if one is in the way.
---@param texts table<string, string> by path
function new_files.write(texts)
  for path, text in stable.pairs(texts) do
    if lfs.symlinkattributes(path) and (lfs.attributes(path, "mode") ~= "file" or mods.read_file(path) ~= text) then
      errors.fail(path .. " already exists, and differs: move it away, or choose another folder")
    end
  end
  for path, text in stable.pairs(texts) do new_files.put(path, text) end
end

---@param folder string
---@return string text of a first mod.json
function new_files.manifest(folder)
  local name = folder:match("[^/]*$"):gsub("[%c\\<>=]", "_"):match("^[%s.]*(.-)%s*$")
  return ('{\n  "name": %s,\n  "version": "0.1.0",\n  "wgsim": "%s",\n  "requires": []\n}\n')
    :format(require("wgsim.util.json").encode(name == "" and "my_mod" or name),
      require("wgsim.version"):match("^%d+%.%d+"))
end

return new_files
