-- world:find: an entry of a list, by its name.
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")
local lifetime = require("wgsim.world.lifetime")

local MOST_EXAMPLES = 5

---Of several with that name, the last that has not ended.
---@param world World
---@param list string
---@param name string its name or its title
---@return table entry
return function(world, list, name)
  local lists = world._ruleset.domains.list
  if type(list) ~= "string" or not lists.ids[list] then
    errors.raise("there is no list %s.%s", record.show(list), suggest(list, lists.names))
  end
  if type(name) ~= "string" then errors.raise("world:find takes a list and a name, not %s", record.show(name)) end
  local found, names = nil, {}
  for _, entry in world[list]:each() do
    names[#names + 1] = type(entry.name) == "string" and entry.name or nil
    local fits = entry.name == name or entry.title == name
    if fits and (not found or select(2, lifetime.of(found)) or not select(2, lifetime.of(entry))) then found = entry end
  end
  if found then return found end
  local hint = suggest(name, names)
  if hint == "" and names[1] then
    hint = (" It has %s and more."):format(table.concat(names, ", ", 1, math.min(#names, MOST_EXAMPLES)))
  end
  return errors.raise("world.%s has nothing called %s.%s", list, record.show(name), hint) --[[@as table]]
end
