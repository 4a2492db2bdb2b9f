-- Compiles a rule file, however an editor saved it.
local errors = require("wgsim.errors")
local hints = require("wgsim.hints")
local precompiled = require("wgsim.precompiled")

local source = {}

---@param bytes string
---@param order "<"|">"
---@param start integer
---@return string
local function from_utf16(bytes, order, start)
  local characters, high = {}, nil
  for position = start, #bytes - 1, 2 do
    local unit = string.unpack(order .. "I2", bytes, position)
    if unit >= 0xD800 and unit < 0xDC00 then
      high = unit
    else
      characters[#characters + 1] = utf8.char(high and 0x10000 + (high - 0xD800 << 10) + (unit & 0x3FF) or unit)
      high = nil
    end
  end
  return table.concat(characters)
end

---UTF-8 with plain line ends.
---@param bytes string
---@return string
local function normalized(bytes)
  local mark = bytes:sub(1, 2)
  if mark == "\xFF\xFE" or mark == "\xFE\xFF" then
    bytes = from_utf16(bytes, mark == "\xFF\xFE" and "<" or ">", 3)
  elseif bytes:find("^[^\0]\0[^\0]\0") or bytes:find("^\0[^\0]\0[^\0]") then
    bytes = from_utf16(bytes, bytes:byte(1) == 0 and ">" or "<", 1)
  end
  if bytes:sub(1, 3) == "\xEF\xBB\xBF" then bytes = bytes:sub(4) end
  if bytes:sub(1, 2) == "#!" then bytes = "--" .. bytes end
  if bytes:find("\r", 1, true) then bytes = bytes:gsub("\r*\n", "\n"):gsub("\r", "\n") end
  return bytes
end

---@param bytes string
---@param label string the file's name in messages
---@param env table
---@return function
function source.compile(bytes, label, env)
  local name, ready = "@" .. label, precompiled.load(label, bytes, env)
  errors.sources[name] = bytes
  if ready then return ready end
  local text = normalized(bytes)
  if text:byte(1) == 27 or text:find("\0", 1, true) then
    errors.fail(label .. " is not Lua text: compiled code, UTF-32 and other binary files are not loaded")
  end
  errors.sources[name] = text
  local valid, position = utf8.len(text)
  if not valid then
    local line = select(2, text:sub(1, position):gsub("\n", "")) + 1
    errors.sources[name] = text:gsub("[\128-\255]", "?")
    errors.raise_at({ source = name, line = line },
      "this line is not UTF-8 text. Save the file with the UTF-8 encoding")
  end
  local chunk, problem = load(text, name, "t", env)
  if chunk then return chunk end
  local message, line = errors.without_place(problem --[[@as string]])
  message = hints.add(hints.SYNTAX, message, errors.source_line { source = name, line = line })
  return errors.raise_at({ source = name, line = line }, message) --[[@as function]]
end

return source
