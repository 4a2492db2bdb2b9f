-- world:rename: changes a name wherever the world has written it, the chronicle included.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")

local LETTER = "[%w\128-\255]"

---@param text string
---@param old string
---@param new string
---@return string text with `new` wherever `old` stood as whole words
local function replaced(text, old, new)
  local pieces, kept, from = {}, 1, 1
  while true do
    local first, last = text:find(old, from, true)
    if not first then return table.concat(pieces) .. text:sub(kept) end
    from = first + 1
    if not (first > 1 and text:sub(first - 1, first - 1):find(LETTER) or text:sub(last + 1, last + 1):find(LETTER)) then
      pieces[#pieces + 1], kept, from = text:sub(kept, first - 1) .. new, last + 1, last + 1
    end
  end
end

---@param holder table
---@param old string
---@param new string
---@param seen table<table, true>
local function replace_in(holder, old, new, seen)
  seen[holder] = true
  for key, value in next, holder do
    -- A word such as "river" or "war_ended" is for the rules, unless it is itself a name.
    if type(value) == "string" and (key == "name" or not value:find("^[%l_]+$")) then
      holder[key] = value:find(old, 1, true) and replaced(value, old, new) or value
    elseif type(value) == "table" and not seen[value] and not record.entries[value] and not rawget(value, "_op") then
      replace_in(value, old, new, seen)
    end
  end
end

---@param world World
---@param entry table of any list
---@param name string
return function(world, entry, name)
  if type(entry) ~= "table" or record.entries[entry] or type(entry.name) ~= "string" or entry.name == "" then
    errors.raise("world:rename needs a list's entry that has a name, such as world.empires[3], not %s",
      record.show(entry))
  end
  if type(name) ~= "string" or not name:find("%S") or not utf8.len(name) then
    errors.raise("world:rename needs the new name as UTF-8 text, not %s", record.show(name))
  end
  local everything = { entry, world.state, world._notes, world._pending }
  for _, list in ipairs(world._ruleset.lists.list) do everything[#everything + 1] = world[list.name] end
  replace_in(everything, entry.name, name, {})
end
