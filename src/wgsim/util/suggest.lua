-- Finds the name that a misspelling probably meant.
local MAX_LISTED, MAX_LENGTH, SHORT_WORD = 24, 64, 4
local MIXED_UP = { on = "where", where = "on", duration = "lifespan" }

---Edits from one word to another, where swapping two neighbouring letters is one edit.
---@param a string
---@param b string
---@param enough number
---@return number edits or `enough`, once they cannot be fewer
local function distance(a, b, enough)
  if math.abs(#a - #b) >= enough then return enough end
  local older, previous, row, first, second = {}, {}, {}, { a:byte(1, -1) }, { b:byte(1, -1) }
  for j = 0, #b do previous[j] = j end
  for i = 1, #a do
    local fewest = i
    row[0] = i
    for j = 1, #b do
      local edits = previous[j - 1] + (first[i] == second[j] and 0 or 1)
      if previous[j] < edits then edits = previous[j] + 1 end
      if row[j - 1] < edits then edits = row[j - 1] + 1 end
      local swapped = first[i] == second[j - 1] and first[i - 1] == second[j]
      if swapped and older[j - 2] < edits then edits = older[j - 2] + 1 end
      row[j] = edits
      if edits < fewest then fewest = edits end
    end
    if fewest >= enough then return enough end
    older, previous, row = previous, row, older
  end
  return previous[#b]
end

---@param word any
---@param known table a list of names, or a table whose keys are names
---@return string sentence to append to a message
return function(word, known)
  local names = {}
  for key, value in pairs(known) do
    local name = math.type(key) and value or key
    if type(name) == "string" and name:sub(1, 1) ~= "_" then names[#names + 1] = name end
  end
  table.sort(names)
  word = tostring(word):lower():sub(1, MAX_LENGTH)
  local best, least = nil, math.max(#word > SHORT_WORD and 2 or 1, #word // 3) + 1
  for _, name in ipairs(names) do
    local edits = distance(word, name:lower(), least)
    if #word > 2 and #name > 2 and (name:find(word, 1, true) or word:find(name, 1, true)) then
      edits = math.min(edits, #word > SHORT_WORD and 2 or 1.5)
    end
    if name == MIXED_UP[word] or name == word .. "_type" then edits = 0.5 end
    if edits < least and edits < #name then best, least = name, edits end
  end
  if best then return (' Did you mean "%s"?'):format(best) end
  return #names > 0 and #names <= MAX_LISTED and (" Choose from: %s."):format(table.concat(names, ", ")) or ""
end
