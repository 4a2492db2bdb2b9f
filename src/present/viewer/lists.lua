-- The entries of the world's lists, as the page's facts.

local colors = require("map.colors")
local lifetime = require("wgsim.world.lifetime")
local paints = require("map.paints")

local lists = {}

-- A longer array, such as a path, is not a fact that anyone reads.
local MOST_VALUES = 12
-- Fields of ids that are not named after their list.
local LINKS = { routes = { from = "towns", to = "towns" } }
-- Public since 1.0.0, but they mean nothing without their rules.
local UNTOLD = { empires = { great = true, foreign = true } }

---@param name string of a list
---@return string noun what one entry is called: "city_state"
local function noun_of(name)
  return (name:gsub("ies$", "y"):gsub("([^s])s$", "%1"))
end

---@return table<string, string> names of the exported lists, by their nouns
function lists.by_noun()
  local names = {}
  for _, list in ipairs(rules.list) do
    if list.export and list.name ~= "events" then names[noun_of(list.name)] = list.name end
  end
  return names
end

---Those that stand come first, and then those that stood longest.
---@param world table
---@param name string of a list
---@return integer[] ids of the entries that the page has room for, rising
function lists.kept(world, name)
  local ids, ended, spans = {}, {}, {}
  for id, entry in ipairs(defined("list", name) and world[name] or {}) do
    local from, to = lifetime.of(entry)
    if to then
      ended[#ended + 1], spans[id] = id, to - (from or 0)
    elseif #ids < tuning.viewer.places then
      ids[#ids + 1] = id
    end
  end
  if #ended == 0 then return ids end
  if #ended > tuning.viewer.ended then table.sort(ended, function(a, b) return spans[a] > spans[b] end) end
  table.move(ended, 1, math.min(#ended, tuning.viewer.ended), #ids + 1, ids)
  table.sort(ids)
  return ids
end

---@param value any
---@return string|number|boolean|nil fact nil for what cannot be shown in a line
local function fact_of(value)
  if type(value) ~= "table" then return type(value) ~= "function" and value == value and value or nil end
  if tostring(value) ~= "table" then return paints.caption(tostring(value)) end -- a rule
  if #value == 0 or #value > MOST_VALUES then return nil end
  local words = {}
  for index = 1, #value do
    if type(value[index]) ~= "string" then return nil end
    words[index] = value[index]:gsub("_", " ")
  end
  return table.concat(words, ", ")
end

---@param world table
---@param name string of a list
---@param id integer
---@return table[]? forms as `Form` in src/viewer/data.d.ts; nil if it never changed
local function forms_of(world, name, id)
  local forms = {}
  for index, form in ipairs({}) do
    local fields = {}
    for field, value in pairs(form) do fields[field] = field ~= "turn" and fact_of(value) or nil end
    forms[index] = { form.turn, fields }
  end
  if #forms == 0 then return nil end
  -- It may have changed since the last was noted, as when it was renamed.
  local entry, last, changed = world[name][id], {}, false
  for field, value in pairs(forms[#forms][2]) do
    last[field] = fact_of(entry[field])
    changed = changed or last[field] ~= value
  end
  if changed then forms[#forms + 1] = { select(2, lifetime.of(entry)) or world.turn, last } end
  return #forms > 1 and forms or nil
end

---A private field is shown if it names an entry of another list, as `_ruler` does.
---@param world table
---@param list table a rule
---@param nouns table<string, string>
---@return table as `ListData` in src/viewer/data.d.ts
local function describe(world, list, nouns)
  local name, columns, links = list.name, {}, {}
  local shown_as = { id = false } ---@type table<any, string|false>
  for field in pairs(UNTOLD[name] or {}) do shown_as[field] = false end
  local data = { name = name, noun = noun_of(name):gsub("_", " "), ids = lists.kept(world, name), columns = columns }
  local function meet(field)
    local word = tostring(field):gsub("^_", "")
    local shown = list.export and (word == field or nouns[word]) or field == "name" or field == "title"
    shown_as[field] = shown and word or false
    if not shown then return end
    links[word] = nouns[word] or word == "parent" and name or LINKS[name] and LINKS[name][word] or nil
    local begins, ends = lifetime.of { [field] = 0 }
    data.begins, data.ends = data.begins or begins and word, data.ends or ends and word
  end
  for place, id in ipairs(data.ids) do
    for field, value in pairs(world[name][id]) do
      if shown_as[field] == nil then meet(field) end
      local word = shown_as[field]
      local fact = word and (word == "color" and colors.read(value) or fact_of(value))
      if word and fact then
        columns[word] = columns[word] or {}
        columns[word][place] = fact
      end
    end
    local forms = forms_of(world, name, id)
    if forms then
      data.past = data.past or {}
      data.past[tostring(id)] = forms
    end
  end
  for _, column in pairs(columns) do
    for place = 1, #data.ids do column[place] = column[place] or false end
  end
  data.links, data.leftOut = links, #world[name] - #data.ids
  return data
end

---Every exported list, and any other that a view names its territories from.
---@param world table
---@return table[]
function lists.describe(world)
  local all, nouns, mapped = {}, lists.by_noun(), {}
  for _, view in ipairs(rules.view) do mapped[view.territories and view.territories.list or ""] = true end
  for _, list in ipairs(rules.list) do
    if list.export and list.name ~= "events" or mapped[list.name] then all[#all + 1] = describe(world, list, nouns) end
  end
  return all
end

return lists
