-- The entries of the world's lists, as the page's facts.

local colors = require("map.colors")
local paints = require("map.paints")
local past = require("wgsim.past.past")

local lists = {}

-- A longer array, such as a path, is not a fact that anyone reads.
local MOST_VALUES = 12
local UNTOLD = { great = true, foreign = true } -- of an empire: they mean nothing without their rules

---@param name string of a list
---@return string noun what one entry is called: "city_state"
local function noun_of(name)
  return (name:gsub("ies$", "y"):gsub("([^s])s$", "%1"))
end

---@param value any
---@param known table<any, string> the words so far for an array's items, which repeat
---@return string? words nil for what cannot be shown in a line
local function words_of(value, known)
  if type(value) ~= "table" then return nil end
  if tostring(value) ~= "table" then return paints.caption(tostring(value)) end -- a rule
  if #value == 0 or #value > MOST_VALUES then return nil end
  local words = {}
  for index = 1, #value do
    local item = value[index]
    local word = known[item]
    if not word then
      word = tostring(item)
      if type(item) ~= "string" and (type(item) ~= "table" or word == "table") then return nil end
      word = word:gsub("_", " ")
      known[item] = word
    end
    words[index] = word
  end
  return table.concat(words, ", ")
end

local IS_PLAIN = { string = true, number = true, boolean = true }

---@param values any[] each becomes a `Fact`, as in src/viewer/data.d.ts
---@param field string
local function make_facts(values, field)
  local facts, known = { [false] = false }, {}
  for place = 1, #values do
    local value = values[place]
    if value == value and facts[value] == nil then
      local color = field == "color" and colors.read(value)
      facts[value] = color or IS_PLAIN[type(value)] and value or words_of(value, known) or false
    end
    values[place] = facts[value] or false
  end
end

---@param values any[] each becomes an array of only its whole numbers, or false
local function make_id_arrays(values)
  for place = 1, #values do
    local given, ids = values[place], {}
    for at = 1, type(given) == "table" and #given or 0 do
      if math.type(given[at]) == "integer" then ids[#ids + 1] = given[at] end
    end
    values[place] = ids[1] and ids or false
  end
end

---@param list KeptList
---@param field any that the list does not declare
---@return string? name of the list that it is named after
local function guessed_link(list, field)
  if field == "parent" then return list.name end
  for _, other in ipairs(rules.list) do
    if other.export and noun_of(other.name) == field then return other.name end
  end
end

---A private field is shown if it is declared to hold ids, as `_ruler` is.
---@param list KeptList
---@param field string
---@param name string that the page calls it
---@return any
local function is_shown(list, field, name)
  if field == "name" or field == "title" then return true end
  if list.name == "empires" and UNTOLD[name] then return false end
  return list.rule.export and field ~= "id" and (name == field or list:declaration(field).list)
end

---@param list KeptList
---@param column Column
---@param name string
---@return table as `FieldData` in src/viewer/data.d.ts
---@return table? changes as `pack.changes` in src/wgsim/viewer/pack.lua takes them
local function describe_field(list, column, name)
  local field, declared, history = column.field, list:declaration(column.field), list.changes[column.field]
  local is_declared = list.rule.fields[field] ~= nil
  local convert = declared.list and declared.type == "table" and make_id_arrays or make_facts
  if not column.is_plain or field == "color" then convert(column.values, field) end
  local data = {
    name = name, values = column.values, doc = declared.doc, approximate = declared.within and true,
    link = declared.list and declared.list.name or not is_declared and guessed_link(list, field) or nil,
    counts = declared.counts and true, names = declared.name_of and true,
    -- What is inside a table may have changed unseen, unless the list declares it.
    since = (column.is_plain or is_declared) and list:known_from(field) or nil,
  }
  if not (history and data.since) then return data end
  local values, near = history.values, {}
  if declared.type == "table" or declared.type == "rule" or field == "color" then
    values = table.move(values, 1, #values, 1, {})
    convert(values, field)
  end
  local numeric = declared.list and declared.type ~= "table" or declared.type == "number" or declared.type == "integer"
  for id, value in pairs(history.near) do near[tostring(id)] = value end
  return data, { turns = history.turns, ids = history.ids, values = values, near = near, numeric = numeric }
end

---@param list KeptList
---@param changes table[] gains those of its fields
---@return table as `ListData` in src/viewer/data.d.ts
local function describe(list, changes)
  local data = {
    name = list.name, noun = noun_of(list.name):gsub("_", " "), ids = list.ids, fields = {}, begins = list.begins,
    ends = list.ends, leftOut = #list.world[list.name] - #list.ids - past.left_behind(list.world, list.name),
  }
  for _, column in ipairs(list.columns) do
    local name = column.field:gsub("^_", "")
    if column.field == "_added" and list.rule.recorded then
      data.added = column.values
    elseif is_shown(list, column.field, name) then
      local field, changed = describe_field(list, column, name)
      field.changes, changes[#changes + 1] = changed and #changes, changed
      table.insert(data.fields, field)
    end
  end
  return data
end

---Every exported list, and any other that a view names its territories from.
---@param kept table<string, KeptList>
---@return table[] lists
---@return table[] changes of their fields, which name them by their place from 0
function lists.describe(kept)
  local all, changes, mapped = {}, {}, {}
  for _, view in ipairs(rules.view) do mapped[view.territories and view.territories.list or ""] = true end
  for _, list in ipairs(rules.list) do
    if list.export and list.name ~= "events" or mapped[list.name] then
      all[#all + 1] = describe(kept[list.name], changes)
    end
  end
  return all, changes
end

return lists
