-- Splits Lua text that is known to compile into tokens, without its comments.

---@class Token
---@field text string a string's is just its opening quote
---@field line integer

local PATTERNS = { "^[%a_][%w_]*", "^%.?%d[%w.]*", "^[=~<>]=", "^%.%.%.?", "^<<", "^>>", "^." }

---@param text string
---@param start integer
---@return integer? stop the last byte of the comment or string that starts here
local function skip_text(text, start)
  local equals = text:match("^%[(=*)%[", start) or text:match("^%-%-%[(=*)%[", start)
  if equals then return select(2, text:find("]" .. equals .. "]", start, true)) end
  if text:find("^%-%-", start) then return text:find("\n", start, true) or #text end
  local quote = text:match("^['\"]", start)
  local stop = quote and text:find("[\\" .. quote .. "]", start + 1)
  while stop and text:sub(stop, stop) == "\\" do stop = text:find("[\\" .. quote .. "]", stop + 2) end
  return stop
end

---@param text string
---@return Token[]
return function(text)
  local tokens, line, counted, start = {}, 1, 1, text:find("%S")
  while start do
    line, counted = line + select(2, text:sub(counted, start - 1):gsub("\n", "")), start
    local stop = skip_text(text, start)
    local word = stop and text:sub(start, start) ~= "-" and '"'
    for _, pattern in ipairs(stop and {} or PATTERNS) do word = word or text:match(pattern, start) end
    if word then tokens[#tokens + 1] = { text = word, line = line } end
    start = text:find("%S", (stop or start + #word - 1) + 1)
  end
  return tokens
end
