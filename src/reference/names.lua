-- Writes the names that a release ships, for src/wgsim/releases.
local stable = require("wgsim.stable")

local WIDTH = 116

---@param lines string[]
---@param key string
---@param names string[]
local function add_names(lines, key, names)
  if #names == 0 then return end
  table.sort(names)
  lines[#lines + 1] = ("  [%q] = [["):format(key)
  local fresh = true
  for _, name in ipairs(names) do
    if fresh or #lines[#lines] + #name > WIDTH then lines[#lines + 1] = "   " end
    lines[#lines], fresh = lines[#lines] .. " " .. name, false
  end
  lines[#lines] = lines[#lines] .. "]],"
end

---@param ruleset Ruleset
---@param version string
---@return string
return function(ruleset, version)
  local lines = { ("-- The names of release %s. `make reference` wrote this."):format(version), "return {" }
  local folders = {}
  for _, file in ipairs(ruleset.base.run) do folders[file:match("^(.-)/") or false] = true end
  folders[false] = nil
  add_names(lines, "(families)", stable.keys(folders))
  for _, kind in ipairs(stable.keys(ruleset.domains)) do
    add_names(lines, kind, { table.unpack(ruleset.domains[kind].names) })
    add_names(lines, kind .. " fields", stable.keys(ruleset.lists.kind[kind].fields))
  end
  return table.concat(lines, "\n") .. "\n}\n"
end
