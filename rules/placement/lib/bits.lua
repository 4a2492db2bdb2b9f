-- Decides a condition on a ground in one step. A ground is a word with one bit set for each layer's value, and each
-- alternative of a condition is the word of the values that it forbids.
local bits = {}

bits.FLAGS = { "fresh", "riverside", "coastal", "tropical" }

-- Each layer's first bit and how many it has. Rules that do not fit share the last, and cannot be named.
local FIELDS = { plot = { 0, 8 }, terrain = { 8, 24 }, feature = { 32, 24 } }
for i, flag in ipairs(bits.FLAGS) do FIELDS[flag] = { 54 + 2 * i, 2, flag = true } end

---@param layer string
---@param value string|boolean
---@return integer bit 0 for a rule that was removed
---@return boolean shared
local function bit_of(layer, value)
  local field, place = FIELDS[layer], 0
  if field.flag then return 1 << field[1] + (value and 1 or 0), false end
  if value ~= "none" then
    local rule = rules[layer][value]
    if not rule then return 0, false end
    place = math.min(rule.id, field[2] - 1)
  end
  return 1 << field[1] + place, place == field[2] - 1
end

---@param values table<string, string|boolean> by layer
---@return integer
function bits.of(values)
  local word = bit_of("plot", values.plot) | bit_of("terrain", values.terrain) | bit_of("feature", values.feature)
  for _, flag in ipairs(bits.FLAGS) do word = word | (values[flag] and 2 or 1) << FIELDS[flag][1] end
  return word
end

---@param layer string
---@param wanted any its part of a condition
---@return integer? allowed nil if that is not a plain test
local function allowed_by(layer, wanted)
  if type(wanted) ~= "table" then
    local bit, shared = bit_of(layer, wanted)
    return not shared and bit or nil
  end
  if wanted.min or wanted.max then return nil end
  local allowed = (#wanted > 0 or wanted.except == nil) and 0 or -1
  for i = 1, #wanted do
    local bit = allowed_by(layer, wanted[i])
    if not bit then return nil end
    allowed = allowed | bit
  end
  if wanted.except == nil then return allowed end
  local excepted = allowed_by(layer, wanted.except)
  return excepted and allowed & ~excepted
end

---The forbidden words of each condition, or false for one that reads other layers.
---@type table<any, integer[]|false>
bits.forbidden = setmetatable({}, { __index = function(known, condition)
  known[condition] = false
  if type(condition) ~= "table" then return false end
  local words, word = {}, 0
  for key, wanted in pairs(condition) do
    local field = FIELDS[key]
    if field then
      local allowed = #words == 0 and allowed_by(key, wanted)
      if not allowed then return false end
      word = word | ((1 << field[2]) - 1 << field[1]) & ~allowed
    else
      local inner = math.type(key) and known[wanted]
      if not inner then return false end
      table.move(inner, 1, #inner, #words + 1, words)
    end
  end
  words[1] = words[1] or word
  known[condition] = words
  return words
end })

return bits
