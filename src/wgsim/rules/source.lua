-- Reads and compiles the text of a mod's file, however an editor saved it.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local hints = require("wgsim.runtime.hints")
local precompiled = require("wgsim.runtime.precompiled")

local source = {}

-- The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
local MARKS = {
  { "\xFF\xFE\0\0", "UTF-32LE" }, { "\0\0\xFE\xFF", "UTF-32BE" },
  { "\xFF\xFE", "UTF-16LE" }, { "\xFE\xFF", "UTF-16BE" },
}
local ADVICE = "Save the file with the UTF-8 encoding"

---@param bytes string
---@param label string
---@return string
local function without_mark(bytes, label)
  for _, known in ipairs(MARKS) do
    local mark, encoding = known[1], known[2]
    if bytes:sub(1, #mark) == mark then
      return core.to_utf8(bytes:sub(#mark + 1), encoding)
        or errors.fail(("%s starts as %s text, but is damaged. %s"):format(label, encoding, ADVICE)) --[[@as string]]
    end
  end
  return bytes:sub(1, 3) == "\xEF\xBB\xBF" and bytes:sub(4) or bytes
end

---UTF-8, with no byte order mark and with plain line ends. It fails on anything that is not text.
---@param bytes string
---@param label string the file's name in messages
---@return string
function source.text(bytes, label)
  local text = without_mark(bytes, label)
  if text:find("\0", 1, true) then errors.fail(("%s is not UTF-8 text. %s"):format(label, ADVICE)) end
  if text:find("\r", 1, true) then text = text:gsub("\r*\n", "\n"):gsub("\r", "\n") end
  local valid, position = utf8.len(text)
  if not valid then
    local name, line = "@" .. label, select(2, text:sub(1, position):gsub("\n", "")) + 1
    errors.sources[name] = text:gsub("[\128-\255]", "?")
    errors.raise_at({ source = name, line = line }, "this line is not UTF-8 text. " .. ADVICE)
  end
  return text
end

---@param bytes string
---@param label string the file's name in messages
---@param env table
---@return function chunk, true? is_as_built
function source.compile(bytes, label, env)
  local name, ready = "@" .. label, precompiled.load(label, bytes, env)
  errors.sources[name] = bytes
  if ready then return ready, true end
  if bytes:byte(1) == 27 then errors.fail(label .. " is not Lua text: compiled code is not loaded") end
  local text = source.text(bytes, label)
  if text:sub(1, 2) == "#!" then text = "--" .. text end
  errors.sources[name] = text
  local chunk, problem = load(text, name, "t", env)
  if chunk then return chunk end
  local message, line = errors.without_place(problem --[[@as string]])
  message = hints.add(hints.SYNTAX, message, errors.source_line { source = name, line = line })
  return errors.raise_at({ source = name, line = line }, message) --[[@as function]], nil
end

return source
