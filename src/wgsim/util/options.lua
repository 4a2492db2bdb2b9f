local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

---Checks the table of options that a function of the API was given.
---@param what string
---@param options any
---@param known table<string, string|true> each option's Lua type, or true for any
---@return table
return function(what, options, known)
  if type(options) ~= "table" then errors.raise("%s needs a table of options, not %s", what, record.show(options)) end
  local right = true
  for name, value in pairs(options) do right = right and (known[name] == true or known[name] == type(value)) end
  if right then return options end
  for _, name in ipairs(stable.keys(options)) do
    local wanted, value = known[name], options[name]
    if not wanted then errors.raise('%s has no option "%s".%s', what, name, suggest(name, known)) end
    if wanted ~= true and type(value) ~= wanted then
      errors.raise("the option %s of %s must be a %s, not %s", name, what, wanted, record.show(value))
    end
  end
  return options
end
