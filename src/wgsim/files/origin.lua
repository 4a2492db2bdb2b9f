-- What a world was made from, for the files that show it.
local bundle = require("wgsim.save.bundle")
local json = require("wgsim.util.json")
local worlds = require("wgsim.world.world")

---@param character string
---@return string
local function escaped(character)
  local code = utf8.codepoint(character)
  if code <= 0xFFFF then return ("\\u%04x"):format(code) end
  return ("\\u%04x\\u%04x"):format(0xD800 + (code - 0x10000 >> 10), 0xDC00 + (code & 0x3FF))
end

---One line of ASCII JSON, with nothing that could end a comment or start markup.
---@param world World
---@return string
return function(world)
  local ruleset, mods = worlds.ruleset_of(world), {}
  for index, mod in ipairs(ruleset.mods) do mods[index] = mod.name end
  local text = json.encode {
    release = require("wgsim.version"), seed = world.seed, width = world.columns, height = world.rows,
    turn = world.turn, settings = world.settings, script = ruleset.script and ruleset.script.name, mods = mods,
    rules = bundle.hash(bundle.of(ruleset)),
  }
  return (text:gsub("[>&\194-\244][\128-\191]*", escaped):gsub("%-%-", "-\\u002d"))
end
