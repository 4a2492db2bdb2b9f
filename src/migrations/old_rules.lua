-- Tells a whole copy of the base rules of 1.0.0 or 1.1.0 from rules of someone's own.
local errors = require("wgsim.runtime.errors")

local old_rules = {}

local RELEASES, LEAST_FILES = { "1.1.0", "1.0.0" }, 20

---@param files string[]
---@return string? release
---@return table<string, string> hashes of that release's files, by path
function old_rules.release_of(files)
  local best, most, best_hashes = nil, LEAST_FILES - 1, {}
  for _, release in ipairs(#files >= LEAST_FILES and RELEASES or {}) do
    local hashes, count = require("migrations.files_" .. release:gsub("%.", "_")), 0
    for _, file in ipairs(files) do count = count + (hashes[file] and 1 or 0) end
    if count > most then best, most, best_hashes = release, count, hashes end
  end
  return best, best_hashes
end

---@param base Mod rules that have no families
function old_rules.refuse(base)
  local release = old_rules.release_of(base.run)
  if not release or base.saved then return end
  errors.fail(("%s is a copy of the rules of %s, which this release cannot run. Carry your changes into a mod with "
    .. "wgsim edit, as CHANGELOG.md says"):format(base.path, release))
end

return old_rules
