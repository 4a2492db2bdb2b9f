-- The files that are generated from the base rules' schemas.
local manual = require("reference.manual")
local names = require("reference.names")
local pipeline = require("wgsim.pipeline")
local releases = require("wgsim.releases")
local types = require("reference.types")
local version = require("wgsim.version")

local reference = {}

---@return table<string, string> texts by path from the top of the checkout
function reference.files()
  local ruleset = pipeline.load {}
  local files = { ["docs/reference.md"] = manual(ruleset) }
  files[("src/%s.lua"):format(releases.module(version):gsub("%.", "/"))] = names(ruleset, version)
  for name, text in pairs(types(ruleset)) do files["src/types/generated/" .. name] = text end
  return files
end

function reference.write()
  for path, text in pairs(reference.files()) do
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
  end
end

return reference
