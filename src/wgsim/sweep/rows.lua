-- A sweep's rows as lines of CSV. Text is always quoted, so that every cell reads back as the type that it was.
local json = require("wgsim.util.json")

local rows = {}

local WORDS = { ["true"] = true, ["false"] = false, TRUE = true, FALSE = false }

---A spreadsheet would run text that starts like a formula, so an apostrophe goes before it.
---@param value any
---@return string
local function cell(value)
  if type(value) == "string" then
    local text = value:gsub("%s*%c+%s*", " "):gsub("^%s*[=+%-@']", "'%0"):gsub('"', '""')
    return '"' .. (utf8.len(text) and text or text:gsub("[\128-\255]", "?")) .. '"'
  end
  if math.type(value) == "integer" then return tostring(value) end
  local text = json.encode(value)
  return text == "null" and "" or text
end

---@param values any[] nil is an empty cell
---@param count integer
---@return string line without its end
function rows.encode(values, count)
  local cells = {}
  for index = 1, count do cells[index] = cell(values[index]) end
  return table.concat(cells, ",")
end

---@param line string
---@param start integer of the opening quote
---@return string? text, integer? after
local function quoted(line, start)
  local position = start
  repeat
    position = line:match('^"[^"]*"()', position)
    if not position then return nil end
  until line:sub(position, position) ~= '"'
  return line:sub(start + 1, position - 2):gsub('""', '"'):gsub("^'", ""), position
end

---@param line string
---@return any[]? values, integer? count
function rows.decode(line)
  local values, count, position = {}, 0, 1
  while position <= #line + 1 do
    local text, after = line:match('^([^,"]*)()', position)
    count = count + 1
    if text ~= "" then
      local value = tonumber(text) or WORDS[text]
      values[count] = value == nil and text or value
    elseif line:sub(after, after) == '"' then
      values[count], after = quoted(line, after)
    end
    if not after or after <= #line and line:sub(after, after) ~= "," then return nil end
    position = after + 1
  end
  return values, count
end

return rows
