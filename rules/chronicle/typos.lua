-- Checks tales as they load. A wording with a misspelt name would be passed over for ever, and nothing would say so.
-- This file loads after tales/, so it can tell the base tales and events from a mod's.
local facts = require "chronicle.facts"

local SHORTEST = 5 -- letters of a name; shorter ones are one typo from too many other words

---@param names string[]
---@return table<string, boolean>
local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do set[name] = true end
  return set
end

local is_fact, is_base_event, is_base_tale = set_of(facts.names), set_of(defined "event"), set_of(defined "tale")

---A letter changed, added or dropped, or two swapped. A change at either end more often makes another word: `rivals`.
---@param written string
---@param name string within a letter of its length
---@return boolean
local function is_typo(written, name)
  local at = 1
  while at <= #name and written:byte(at) == name:byte(at) do at = at + 1 end
  local a, b = written:sub(at), name:sub(at)
  if #a >= 2 and a == b:sub(2, 2) .. b:sub(1, 1) .. b:sub(3) then return true end
  return at > 1 and #a > 0 and #b > 0 and (#a > 1 and a:sub(2) == b:sub(2) or a:sub(2) == b or a == b:sub(2))
end

---@type table<string, string|false>
local meant = {}

---@param written string
---@return string|false name the one that it is a typo for
local function name_meant(written)
  if meant[written] == nil then
    meant[written] = false
    for _, name in ipairs(facts.names) do
      if #name >= SHORTEST and #written <= #name + 1 and #name <= #written + 1 and is_typo(written, name) then
        meant[written] = name
      end
    end
  end
  return meant[written]
end

---@param tale Rule
---@return boolean whether a mod's own event or details may give it any name at all
local function has_own_names(tale)
  for _, event in ipairs(tale.on or { tale }) do
    if not is_base_event[event.name] then return true end
  end
  return tale.details ~= nil and not is_base_tale[tale.name]
end

patch.kind "tale" { check = function(tale)
  if not tale.on and not defined("event", tale.name) then
    return ('there is no event "%s": define it, or name another with "on"'):format(tale.name)
  end
  if has_own_names(tale) then return end
  for _, text in ipairs(tale.wording) do
    for written in text:gmatch("{([%w_]+)}") do
      local name = not is_fact[written] and name_meant(written)
      if name then return ("warning: nothing fills in {%s}. Did you mean {%s}?"):format(written, name) end
    end
  end
end }
