-- Noise and chance as expressions. Both are hashes of the seed and a name, so no rule disturbs another's.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local record = require("wgsim.rules.record")

local noise = {}

local ROW_HEIGHT = math.sqrt(3) / 2
-- On a map much taller than it is wide, features stretch instead of shrinking to specks.
local MAX_ASPECT = 1.5
local MAX_FREQUENCY = 1 << 20
local OPTIONS = {
  frequency = "number", hexes = "number", octaves = "number", gain = "number", ridged = "boolean", dx = true, dy = true,
}

---@param name any
---@return string
local function checked(name)
  if type(name) ~= "string" then errors.raise('a name must come first, such as "hills", not %s', record.show(name)) end
  return name
end

---In a zoom, noise that is measured in hexes follows the place and not the frame.
---@param shape Shape with an origin
---@param hexes number
---@param dx Expr
---@param dy Expr
---@return Expr x, Expr y, integer period
local function by_place(shape, hexes, dx, dy)
  local origin = shape.origin --[[@as Origin]]
  local x, period, scale = shape.x + origin.left, 0, 1 / hexes
  if origin.around > 0 then
    period = math.min(math.max(1, math.floor(origin.around / hexes + 0.5)), MAX_FREQUENCY)
    x, scale = x % origin.around, period / origin.around
  end
  return (x + shape.y % 2 / 2 + dx * shape.columns) * scale,
    ((shape.y + origin.top) * ROW_HEIGHT + dy * shape.columns) * scale, period
end

---@param shape Shape
---@param hexes? number
---@param frequency number
---@param dx Expr
---@param dy Expr
---@return Expr x, Expr y, integer period
local function position(shape, hexes, frequency, dx, dy)
  if hexes and shape.origin then return by_place(shape, hexes, dx, dy) end
  local across = math.min(hexes and shape.columns / hexes or frequency, MAX_FREQUENCY)
  local aspect = shape.rows * ROW_HEIGHT / shape.columns
  if not hexes then aspect = math.min(aspect, MAX_ASPECT) end
  local period = shape.wrap and math.max(1, math.floor(across + 0.5)) or 0
  local u, v = dx._op == "constant" and dx._low == 0 and shape.u or shape.u + dx, (shape.v - 0.5) * aspect + dy
  return u * (shape.wrap and period or across), v * across, period
end

---@param name string
---@param options? table
---@return Expr
function noise.noise(name, options)
  options = options_of("noise", options or {}, OPTIONS)
  local hexes, frequency, ridged = options.hexes, options.frequency or 4, options.ridged
  local octaves, gain = options.octaves or 1, options.gain or 0.5
  if octaves < 1 or octaves > 16 or octaves % 1 ~= 0 then
    errors.raise("octaves must be a whole number from 1 to 16")
  end
  if (hexes or frequency) <= 0 or gain < 0 then errors.raise("frequency, hexes and gain must be above 0") end

  local function build(shape, dx, dy)
    local x, y, period = position(shape, hexes, frequency, dx, dy)
    return node.new(ridged and "ridges" or "noise", x, y, nil, nil, nil,
      false, nil, { extra = { first = period, last = octaves, value = gain, key = core.hash("noise", name) } })
  end

  local tag = ("noise %s %a %a %d %a %s"):format(checked(name), hexes or 0, frequency, octaves, gain, ridged or false)
  local dx, dy = node.operand(options.dx or 0), node.operand(options.dy or 0)
  local reach = 2 * math.sqrt(octaves)
  return nearby.deferred(tag, build, dx, dy, ridged and { 0, 1 } or { -reach, reach })
end

---@param name string
---@return Expr
local function build_random(_, _, _, name)
  return node.new("random", nil, nil, nil, 0, 1 - 2 ^ -24, false, nil,
    { extra = { key = core.hash("random", name) }, weight = math.huge })
end

---@param name string
---@return Expr
function noise.random(name)
  return node.intern("random " .. checked(name), build_random, nil, nil, nil, name)
end

---@param name string
---@param sides Expr|integer
---@return Expr
function noise.roll(name, sides)
  return (noise.random(name) * sides):floor()
end

---@param name string
---@param probability Expr|number
---@return Expr
function noise.chance(name, probability)
  return noise.random(name):lt(probability)
end

for name, build in pairs(noise) do noise[name] = node.remembered(build) end

return noise
