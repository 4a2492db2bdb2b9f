-- Keeps the exports readable, whatever a mod names things.
local names = {}

---@param value any
---@return string text that is valid UTF-8
function names.as_text(value)
  value = tostring(value)
  return utf8.len(value) and value or (value:gsub("[\128-\255]", "\u{FFFD}"))
end

---Stops the run if an exported rule would hide something else in a file.
---@param file string
---@param own string the names that the file has anyway, with spaces between
---@param kinds string[] whose rules each add their name
function names.refuse_clashes(file, own, kinds)
  local taken = {}
  for name in own:gmatch("%S+") do taken[name] = true end
  for _, kind in ipairs(kinds) do
    for _, rule in ipairs(rules[kind]) do
      if not rules.kind[kind].fields.export or rule.export then
        if taken[rule.name] then fail(('%s already has a "%s": rename that %s'):format(file, rule.name, kind)) end
        taken[rule.name] = true
      end
    end
  end
end

return names
