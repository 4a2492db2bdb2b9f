-- What the exports for games share.
local games = {}

---@param file string
function games.require_game_view(file)
  if not defined("list", "starts") then
    fail(file .. " is made from the game view, which needs the placement rules")
  end
end

---Counts what a file could not keep as it was, for one note at the end.
---@class Ledger
---@field counts table<string, integer>
local Ledger = {}
Ledger.__index = Ledger

---@return Ledger
function games.ledger()
  return setmetatable({ counts = {} }, Ledger)
end

---@param rule Rule?
---@param names table<string, any> the game's, by ours
---@param otherwise? string
---@return any name
function Ledger:translate(rule, names, otherwise)
  if rule and not names[rule.name] then
    local change = rule.name .. (otherwise and " became " .. otherwise:lower() or " left out")
    self.counts[change] = (self.counts[change] or 0) + 1
  end
  return rule and (names[rule.name] or otherwise)
end

---@param other Ledger
---@param times integer
function Ledger:add(other, times)
  for change, count in pairs(other.counts) do self.counts[change] = (self.counts[change] or 0) + count * times end
end

---@param out Output
---@param file string
function Ledger:report(out, file)
  local counts, changes = self.counts, {}
  for change in pairs(counts) do changes[#changes + 1] = change end
  table.sort(changes, function(a, b) return counts[a] > counts[b] end)
  for index, change in ipairs(changes) do changes[index] = ("%s (%d)"):format(change, counts[change]) end
  if #changes > 0 then out:note(file .. ": " .. table.concat(changes, ", ")) end
end

---@param world World
---@param ledger Ledger
---@param names table<string, any>
---@return table<integer, any> wonders the game's, by cell
function games.wonders(world, ledger, names)
  local wonders = {}
  for _, wonder in ipairs(world.wonders) do
    wonders[wonder.cell] = ledger:translate(wonder.kind, names)
    if wonder.second then wonders[wonder.second] = wonders[wonder.cell] end
  end
  return wonders
end

-- By class, the keys of a game's `resources` that stand in for a resource which its tuning does not name.
local ON_LAND = {
  strategic = { "iron", "horses", "coal", "aluminum", "uranium", "oil" },
  luxury = { "gems", "spices", "silk", "gold", "dyes", "furs", "wine", "ivory", "incense", "silver" },
  bonus = { "wheat", "cattle", "sheep", "deer" },
}
local IN_WATER = { strategic = { "oil" }, luxury = { "pearls", "whales", "crab" }, bonus = { "fish" } }

---@param world World
---@param cell integer
---@param ledger Ledger
---@param names { resources: table<string, string>, stand_ins: table<string, string> }
---@return string? resource the game's
function games.resource(world, cell, ledger, names)
  local resource = world.resource[cell]
  if not resource then return nil end
  local alike = (world.surface[cell].land and ON_LAND or IN_WATER)[resource.class]
  local stand_in = names.stand_ins[resource.name] or names.resources[alike[resource.id % #alike + 1]]
  return ledger:translate(resource, names.resources, stand_in)
end

---An export never changes the world, so it can only say how to make a fairer one.
---@param world World
---@param out Output
---@param file string
---@param yields string those that are nearest to the game's
function games.advise_yields(world, out, file, yields)
  if #world.starts > 1 and world.settings.yields ~= yields then
    out:note(("%s would have fairer starts from a world made with --set yields=%s"):format(file, yields))
  end
end

return games
