---@param text string
---@return string
local function letters(text)
  return (text:lower():gsub("[%s%p]", ""))
end

---Finds the rule that a file's words mean, by its name or else its title: "Sea Raiders" is `sea_raiders`.
---@param kind string
---@param words string?
---@return Rule?
return function(kind, words)
  if words then
    for _, field in ipairs({ "name", rules.kind[kind].fields.title and "title" }) do
      for _, rule in ipairs(rules[kind]) do
        if rule[field] and letters(rule[field]) == letters(words --[[@as string]]) then return rule end
      end
    end
  end
end
