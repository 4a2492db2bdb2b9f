-- The files that are generated from the base rules' schemas.
local manual = require("reference.manual")
local pipeline = require("wgsim.pipeline")
local shipped = require("reference.shipped")
local types = require("reference.types")

local reference = {}

---@return table<string, string> texts by path from the top of the checkout
function reference.files()
  local ruleset = pipeline.load {}
  local files = { ["docs/reference.md"] = manual(ruleset) }
  files["src/shipped/names.lua"], files["src/shipped/hashes.lua"] = shipped.names(ruleset), shipped.hashes(ruleset)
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
