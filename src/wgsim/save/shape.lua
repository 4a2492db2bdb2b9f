-- What the header and the data of a save must look like before any of it is used.
local core = require("wgsim.core")
local record = require("wgsim.rules.record")
local saved_layers = require("wgsim.save.layers")

---@alias Test fun(value: any): any

local MAX_TURN = 1000000000

---@param wanted string
---@return Test
local function typed(wanted)
  return function(value) return type(value) == wanted and not record.entries[value] end
end

local text, number, any_table = typed("string"), typed("number"), typed("table")

---@type Test
local function utf8_text(value)
  return text(value) and utf8.len(value)
end

---@param low integer
---@param high integer
---@return Test
local function whole(low, high)
  return function(value) return math.type(value) == "integer" and value >= low and value <= high end
end

---@param test Test
---@return Test
local function optional(test)
  return function(value) return value == nil or test(value) end
end

---@param key_test Test
---@param value_test? Test
---@return Test
local function map(key_test, value_test)
  return function(values)
    if not any_table(values) then return false end
    for key, value in next, values do
      if not key_test(key) or value_test and not value_test(value) then return false end
    end
    return true
  end
end

---@param test Test
---@return Test
local function list(test)
  return function(values) return any_table(values) and map(whole(1, #values), test)(values) end
end

---Fields that it does not name are allowed, so that a later release can add some.
---@param tests table<string, Test>
---@return fun(value: any): boolean, string?
local function fields(tests)
  return function(value)
    if not any_table(value) then return false, "table" end
    for name, test in pairs(tests) do
      if not test(value[name]) then return false, name end
    end
    return true
  end
end

local place, side = whole(1, math.maxinteger), whole(1, core.max_cells)
local mod = fields { name = text, prefix = text, run = list(text), files = map(text, text), uses = map(text, place) }
local layer = fields {
  name = text, type = function(name) return saved_layers.WIDTHS[name] end, legend = optional(list(text)),
}
local edit = fields { text = function(value) return value == false or text(value) end, original = text }
local function plain(value) return type(value) ~= "table" end
local turn = whole(0, MAX_TURN)
local offset = whole(math.mininteger, math.maxinteger)

local changes = fields {
  turns = list(turn), ids = list(whole(-core.max_cells, core.max_cells)), values = any_table, from = optional(turn),
  near = map(place, number),
}
local list_history = fields {
  from = turn, count = whole(0, core.max_cells), forgotten_from = optional(turn),
  left = optional(fields { names = map(place, any_table), count = offset, last = whole(0, core.max_cells) }),
  fields = map(text, function(value) return changes(value) and #value.ids == #value.turns end),
}

---@param entries table[] of a recorded list
---@param past? ListHistory none if the list was plain when it was saved
---@return boolean
local function entries_in_order(entries, past)
  local last, seen = 0, {}
  for _, entry in ipairs(entries) do
    if not any_table(entry) or debug.getmetatable(entry) or seen[entry] then return false end
    if past and not (whole(last + 1, past.count)(entry.id) and turn(entry._added)) then return false end
    last, seen[entry] = entry.id, true
  end
  return true
end

return {
  entries = entries_in_order,
  mods = fields { mods = list(mod), base = optional(place), script = optional(place), given = list(place) },
  layers = list(layer),
  size = fields { columns = side, rows = side },
  header = fields {
    release = text, seed = utf8_text, columns = side, rows = side, turn = whole(0, MAX_TURN),
    rules = fields {
      mods = list(mod), base = optional(place), script = optional(place), given = list(place), families = list(text),
      edits = map(text, edit), tuned = map(text, plain), shipped = optional(text),
    },
    layers = list(layer), heightmap = optional(fields { low = number, high = number }),
    origin = optional(fields { left = offset, top = offset, around = offset }),
  },
  data = fields {
    state = any_table, lists = map(text, any_table), settings = map(text), given = map(text), notes = list(text),
    pending = list(fields { turn = whole(1, 2 * MAX_TURN), event = text, data = optional(any_table) }),
    history = optional(any_table), list_history = optional(map(text, list_history)), undated = optional(turn),
    list_copies = optional(map(text, list(fields { turn = turn }))), first_turn = optional(turn),
  },
}
