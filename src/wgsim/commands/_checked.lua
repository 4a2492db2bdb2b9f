-- For the build: prints the signature of each shipped script's rules, if they load without a complaint.
local errors = require("wgsim.runtime.errors")
local loader = require("wgsim.rules.loader")
local mods = require("wgsim.rules.mod")

return function()
  for _, name in ipairs(mods.shipped_names("scripts")) do
    for _, unseen in ipairs { true, false } do
      local ok, ruleset = errors.try(function()
        return loader.load { base = mods.base(), script = mods.shipped(name, "scripts"), unseen = unseen }
      end)
      if ok and ruleset.signature and not ruleset.registry.warnings[1] then print(ruleset.signature) end
      collectgarbage()
    end
  end
end
