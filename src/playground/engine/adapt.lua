-- Every way in which the engine differs in a browser. It runs before the first world opens.
require("wgsim.library.messages").capture()

local errors = require("wgsim.errors")
local page = require("wgsim.viewer.page")
local worlds = require("wgsim.world.world")

local adapt = {}

local MAX_HEXES = 1 << 20

-- The page has Stop, so Lua need not slow down to watch the clock.
package.loaded["wgsim.host"].watch_time = function(_) end

-- Without Cairo, a picture of paths and symbols is written as SVG, and the page turns that into the PNG.
package.loaded["wgsim.media"] = setmetatable({ path_fault = function() end }, {
  __index = function() errors.raise("only the command line can draw maps and measure text") end,
})
package.preload["wgsim.canvas.png"] = function() return require("wgsim.canvas.svg") end

local new_world = worlds.new

---@param ruleset Ruleset
---@param plan WorldPlan
---@return World
function worlds.new(ruleset, plan)
  local scale = math.sqrt(MAX_HEXES / (plan.columns * plan.rows))
  if scale < 1 then
    local rows = math.max(1, math.min(math.floor(plan.rows * scale), MAX_HEXES))
    local columns = math.max(1, math.min(math.floor(plan.columns * scale), MAX_HEXES // rows))
    errors.fail(("%dx%d is too large for the browser, where %dx%d fits. The command line can make it")
      :format(plan.columns, plan.rows, columns, rows))
  end
  return new_world(ruleset, plan)
end

---The viewer, as the engine alone wrote it. A mod could put anything in a file named index.html, or into its `out`.
---@type string[]
adapt.viewer = {}

local write_page = page.write

---@param world World
---@param out table
---@param name string
function page.write(world, out, name, ...)
  local pieces = {}
  write_page(world, {
    note = function(_, text) out:note(text) end,
    origin = function() return require("wgsim.origin")(world) end,
    file = function() return { write = function(_, ...) pieces[#pieces + 1] = table.concat { ... } end } end,
  }, name, ...)
  adapt.viewer = pieces
  out:file(name):write(table.concat(pieces))
end

return adapt
