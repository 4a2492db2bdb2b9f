-- A mod that kills a Lua without src/packaging/lua.patch. Each call of __concat needs more stack than the last.
local depth = 100
local function descend(left)
  return left > 0 and descend(left - 1) + 1 or 0
end
local link = setmetatable({}, {
  __concat = function(first)
    depth = depth * 2
    descend(depth)
    return first
  end,
})

define.hook "joins" { on = "generated", run = function(world)
  assert(link .. link .. link .. link .. link .. link .. link .. link == link, "a join gave another value")
  assert(#(world.all .. world.all .. world.all) == 3 * world.cell_count, "joined lists lost hexes")
end }
