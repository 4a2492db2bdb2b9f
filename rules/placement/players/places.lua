-- The hexes of the players who have a fixed place.
local places = {}

local SHORE_SLACK = 0.02 -- of the map's width: a place given by `u` and `v` may move this far to reach land

---@param world World
---@param cell integer
---@return string
function places.show(world, cell)
  return ("%d,%d"):format(world:xy(cell))
end

---@param world World
---@param cell integer
---@return integer? land the nearest
local function nearest_land(world, cell)
  return (world:cells(world.surface.land):best(-world.here:distance(cell)))
end

---@param world World
---@param who string
---@param cell integer
---@param rule Rule the one to blame
function places.refuse_water(world, who, cell, rule)
  local land = nearest_land(world, cell)
  fail(("%s is in the %s at %s: %s"):format(who, world.surface[cell].name, places.show(world, cell),
    land and "the nearest land is at " .. places.show(world, land) or "the map has no land"), rule)
end

---@param world World
---@param taken table<integer, Rule> players by cell
---@param player Rule
---@param cell integer
local function take(world, taken, player, cell)
  if taken[cell] then
    fail(("players %q and %q are both at %s: move one, or raise the size")
      :format(taken[cell].name, player.name, places.show(world, cell)), player)
  end
  taken[cell] = player
end

---@param world World
---@return table<integer, integer> cells by the player's id, as they were asked for
function places.asked(world)
  local cells, taken, last_x, last_y = {}, {}, world.columns - 1, world.rows - 1
  for _, player in ipairs(rules.player) do
    local at = player.at
    if at then
      local x, y = at[1], at[2]
      if not x then
        x, y = math.min(math.floor(at.u * world.columns), last_x), math.min(math.floor(at.v * world.rows), last_y)
      elseif x > last_x or y > last_y then
        fail(("player %q is at %d,%d, but the map ends at %d,%d: raise the size, or write at = { u = 0.4, v = 0.3 }")
          :format(player.name, x, y, last_x, last_y), player)
      end
      cells[player.id] = world:cell(x, y)
      take(world, taken, player, cells[player.id])
    end
  end
  return cells
end

---@param world World
---@return table<integer, integer> cells by the player's id, each on land
function places.on_land(world)
  local cells, taken = places.asked(world), {}
  for id, cell in pairs(cells) do
    local player = rules.player[id]
    if not world.surface[cell].land then
      local land = not player.at[1] and nearest_land(world, cell)
      if not land or world:distance(cell, land) > math.ceil(SHORE_SLACK * world.columns) then
        places.refuse_water(world, ("player %q"):format(player.name), cell, player)
      end
      cells[id] = land or cell
    end
    take(world, taken, player, cells[id])
  end
  return cells
end

return places
