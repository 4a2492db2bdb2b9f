-- Which release brought each name. The lists are read only when a name is missing or is claimed twice.
local releases = {}

---Oldest first. The last is this one, whose list `make reference` rewrites.
releases.ALL = { "1.0.0", (require("wgsim.version")) }

---@param release string
---@return string module
function releases.module(release)
  return "wgsim.releases." .. release:gsub("%.", "_")
end

---@param group string a kind, "KIND fields" or "(families)"
---@param name any
---@return string? release the first that shipped it
function releases.first_with(group, name)
  if type(name) ~= "string" or not name:find("^[%w_]+$") then return nil end
  for _, release in ipairs(releases.ALL) do
    local names = require(releases.module(release))[group]
    if names and names:find("%f[%w_]" .. name .. "%f[^%w_]") then return release end
  end
end

---@param group string
---@param name string
---@return boolean whether a mod may have had that name before wgsim did
function releases.is_later(group, name)
  return releases.first_with(group, name) ~= releases.ALL[1]
end

return releases
