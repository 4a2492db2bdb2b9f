---Makes a title. The name is put in as it is, even if it holds a %.
---@param pattern string with {name} in it
---@param name string
---@return string
return function(pattern, name)
  return (pattern:gsub("{name}", { ["{name}"] = name }))
end
