-- world:rename: changes a name wherever the world has written it, the chronicle included.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")

local LETTER = "[%w\128-\255]"

---@param text string
---@param first integer
---@param last integer
---@return boolean
local function is_whole_words(text, first, last)
  return not (first > 1 and text:sub(first - 1, first - 1):find(LETTER) or text:sub(last + 1, last + 1):find(LETTER))
end

---@class Renaming
---@field old string
---@field new string
---@field longer { name: string, before: integer }[] other entries' names that hold the old one after so many bytes
---@field seen table<table, true>

---@param text string
---@param renaming Renaming
---@return string text with the new name wherever the old one stood by itself
local function replaced(text, renaming)
  local pieces, kept, from = {}, 1, 1
  while true do
    local first, last = text:find(renaming.old, from, true)
    if not (first and last) then return table.concat(pieces) .. text:sub(kept) end
    from = first + 1
    local alone = is_whole_words(text, first, last)
    for _, other in ipairs(renaming.longer) do
      local start = first - other.before
      alone = alone and not (start >= 1 and text:sub(start, start + #other.name - 1) == other.name)
    end
    if alone then pieces[#pieces + 1], kept, from = text:sub(kept, first - 1) .. renaming.new, last + 1, last + 1 end
  end
end

---@param holder table
---@param renaming Renaming
local function replace_in(holder, renaming)
  local seen = renaming.seen
  seen[holder] = true
  for key, value in next, holder do
    -- A word such as "river" or "war_ended" is for the rules, unless it is itself a name.
    if type(value) == "string" and (key == "name" or not value:find("^[%l_]+$")) then
      holder[key] = value:find(renaming.old, 1, true) and replaced(value, renaming) or value
    elseif type(value) == "table" and not seen[value] and not record.entries[value] then
      replace_in(value, renaming)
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
  local renaming = { old = entry.name, new = name, longer = {}, seen = {} }
  for _, list in ipairs(world._ruleset.lists.list) do
    local entries = world[list.name]
    everything[#everything + 1] = entries
    for _, other in ipairs(entries) do
      local theirs = other ~= entry and type(other) == "table" and type(other.name) == "string" and other.name or ""
      if theirs == name and entries[entry.id] == entry and name ~= entry.name then
        errors.raise('world.%s[%s] is already called "%s": rename that one first', list.name, other.id, name)
      end
      local at = #theirs > #entry.name and theirs:find(entry.name, 1, true)
      if at and is_whole_words(theirs, at, at + #entry.name - 1) then
        table.insert(renaming.longer, { name = theirs, before = at - 1 })
      end
    end
  end
  replace_in(everything, renaming)
end
