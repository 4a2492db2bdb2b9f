-- Fills in wordings. What is filled in is never read as wording, so a name may hold anything.
local with_name = require "common.with_name"

local wording = {}

---@alias Facts fun(name: string): any

---@param text string
---@param rng Rng
---@return string
local function choose(text, rng)
  if not text:find("|", 1, true) then return text end
  return (text:gsub("%[([^%[%]|]*|[^%[%]]*)%]", function(group)
    local _, bars = group:gsub("|", "")
    return group:match(("[^|]*|"):rep(rng:integer(0, bars)) .. "([^|]*)")
  end))
end

---@param value any
---@return string
local function shown(value)
  if type(value) == "table" then return value.title or (tostring(value.name or ""):gsub("_", " ")) end
  if math.type(value) == "float" then return tostring(math.tointeger(value) or ("%.2f"):format(value)) end
  return tostring(value)
end

---@param text string
---@param facts Facts
---@param rng Rng
---@return string? text, string? missing the name that has no value
function wording.fill(text, facts, rng)
  local chosen, missing = choose(text, rng), nil
  local filled = chosen:gsub("{()([%w_]+)}", function(at, name)
    local value = not missing and facts(name)
    if not value then
      missing = missing or name
      return ""
    end
    local words = type(value) == "string" and value or shown(value)
    local begins_sentence = at > 3 and chosen:find("^[.!?] {", at - 3)
    return begins_sentence and capitalize(words) or words
  end)
  if missing then return nil, missing end
  return filled
end

---Uses the first wording, from `start` on and round again, whose names all have values.
---@param texts string[]
---@param start integer any whole number
---@param facts Facts
---@param rng Rng
---@return string? text, integer|string place_or_missing
function wording.first_fit(texts, start, facts, rng)
  local text, missing
  for place = start, start + #texts - 1 do
    text, missing = wording.fill(texts[place % #texts + 1], facts, rng)
    if text then return text, place end
  end
  return nil, missing --[[@as string]]
end

---@param texts string[]
---@param facts Facts|table
---@param rng Rng
---@return string text empty if no wording fits
function wording.any(texts, facts, rng)
  local find = type(facts) == "table" and function(name) return facts[name] end or facts --[[@as Facts]]
  return #texts > 0 and wording.first_fit(texts, rng:integer(1, #texts), find, rng) or ""
end

---"The Kingdom of Ur" and "the River Tigris", but "Carthage" and "Lake Van".
---@param title string
---@return string
function wording.titled(title)
  local words = tuning.chronicle_words
  if not title:find("^[Tt]he ") then
    local spaced = " " .. title .. " "
    for _, mark in ipairs(words.title_marks) do
      if spaced:find(" " .. mark .. " ", 1, true) then return with_name(words.titled, title) end
    end
  end
  return title
end

---@param count number
---@return string about so many, in figures
function wording.roughly(count)
  local unit = 10 ^ math.max(#tostring(round(count)) - 2, 0)
  return (tostring(round(round(count / unit) * unit)):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param count integer
---@return string
function wording.number(count)
  local words = tuning.chronicle_words
  local ones, tens = words.numbers[count % 10], words.tens[count // 10]
  return words.numbers[count] or tens and (ones and tens .. "-" .. ones or tens) or tostring(count)
end

---@param count integer
---@param forms string[] for one, and for any other count
---@return string
function wording.counted(count, forms)
  return ((count == 1 and forms[1] or forms[#forms]):gsub("{count}", wording.number(count)))
end

---@param share number
---@return string
function wording.part(share)
  local found = ""
  for _, band in ipairs(tuning.chronicle_words.parts) do
    if share >= band[1] then found = band[2] end
  end
  return found
end

---@param items string[]
---@return string
function wording.listed(items)
  if #items < 2 then return items[1] or "" end
  return table.concat(items, ", ", 1, #items - 1) .. tuning.chronicle_words.last_item .. items[#items]
end

return wording
