-- Writes the lists in src/shipped, by which the engine knows the base rules as they are shipped.
local edits = require("wgsim.rules.edits")
local stable = require("wgsim.util.stable")

local shipped = {}

local WIDTH = 116

---@param lines string[]
---@param key string
---@param names string[]
local function add_names(lines, key, names)
  if #names == 0 then return end
  table.sort(names)
  lines[#lines + 1] = ("  [%q] = [["):format(key)
  for _, name in ipairs(names) do
    if #lines[#lines] + #name > WIDTH then lines[#lines + 1] = "   " end
    lines[#lines] = lines[#lines] .. " " .. name
  end
  lines[#lines] = lines[#lines] .. "]],"
end

---@param ruleset Ruleset
---@return string
function shipped.names(ruleset)
  local lines = {
    "-- The names in the base rules. One that a run lacks counts as removed, and not as misspelt.",
    "-- `make shipped` wrote this.", "return {",
  }
  add_names(lines, "(families)", stable.keys(ruleset.families))
  for kind, domain in stable.pairs(ruleset.domains) do add_names(lines, kind, { table.unpack(domain.names) }) end
  return table.concat(lines, "\n") .. "\n}\n"
end

---@param ruleset Ruleset
---@return string
function shipped.hashes(ruleset)
  local lines = { "-- Saves hold any base file that has another hash. `make shipped` wrote this.", "return {" }
  local base, texts = ruleset.base --[[@as Mod]], {}
  for _, file in ipairs(base.run) do texts[file] = base.read(file) end -- those in lazy/ have not been loaded
  for file, text in pairs(base.files) do texts[file] = text end
  for file, text in stable.pairs(texts) do
    lines[#lines + 1] = ("  [%q] = %q,"):format(file, edits.hash(text))
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

return shipped
