-- Writes a value of the hexes as a smooth PNG of 16-bit greys.
local evaluate = require("wgsim.expr.evaluate")
local media = require("wgsim.media")
local origin = require("wgsim.files.origin")

local PIXELS_PER_HEX, MAX_SIDE, ROW_HEIGHT = 16, 4096, math.sqrt(3) / 2

---@param world World
---@param staging Staging
---@param name string
---@param relief table expressions and numbers, named as in src/media/relief.h
---@return number pixels to a hex's width
return function(world, staging, name, relief)
  local across, down = world.columns + (world.rows > 1 and 0.5 or 0), world.rows * ROW_HEIGHT
  local pixels = math.min(PIXELS_PER_HEX, MAX_SIDE / math.max(across, down))
  local function side(hexes) return math.max(1, math.floor(hexes * pixels + 0.5)) end
  local function floats(expr) return evaluate.layer(world, expr, "f32") end
  staging:whole_file(name, function(file)
    media.relief_png(world._grid, world._seed, side(across), side(down), floats(relief.value), floats(relief.least),
      floats(relief.most), evaluate.layer(world, relief.link + 0, "i32"), floats(relief.groove), relief.level,
      relief.roughness, function(bytes) file:write(bytes) end, origin(world))
  end)
  return pixels
end
