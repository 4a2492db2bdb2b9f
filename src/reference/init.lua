-- The files that are generated from the base rules' schemas.
local json = require("wgsim.util.json")
local manual = require("reference.manual")
local offers = require("reference.offers")
local planner = require("wgsim.run.planner")
local shipped = require("reference.shipped")
local types = require("reference.types")

local reference = {}

---@return table<string, string> texts by path from the top of the checkout
function reference.files()
  local ruleset = planner.load {}
  local files = { ["docs/reference.md"] = manual(ruleset) }
  for name, text in pairs(types(ruleset)) do files["src/types/generated/" .. name] = text end
  return files
end

---@return table<string, string> texts of the lists by which the engine knows the shipped rules
function reference.shipped()
  local ruleset = planner.load {}
  return { ["src/shipped/names.lua"] = shipped.names(ruleset), ["src/shipped/hashes.lua"] = shipped.hashes(ruleset) }
end

---@return string JSON for the playground's editor
function reference.offers()
  return json.encode(offers(planner.load {}))
end

---@param which "files"|"shipped"
function reference.write(which)
  for path, text in pairs(reference[which]()) do
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
  end
end

return reference
