-- The case of a text's first letter, in any alphabet.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")

local capitals = {}

---Skips quotation marks and the like, and stops at a digit or at what is not UTF-8.
---@param text string
---@param capital boolean
---@return string
local function with_initial(text, capital)
  if type(text) ~= "string" then errors.raise("expected text, not %s", type(text)) end
  local first = 1
  while first <= #text and utf8.len(text, first, first) do
    local code = utf8.codepoint(text, first)
    local changed, after = core.letter_case(code, capital), first + #utf8.char(code)
    if changed == code then return text end
    if changed then return text:sub(1, first - 1) .. utf8.char(changed) .. text:sub(after) end
    first = after
  end
  return text
end

---@param text string
---@return string
function capitals.capitalize(text) return with_initial(text, true) end

---@param text string
---@return string
function capitals.uncapitalize(text) return with_initial(text, false) end

return capitals
