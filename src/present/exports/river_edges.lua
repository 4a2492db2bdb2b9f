-- Moves rivers from the middles of hexes to their edges, for games that have them there.
-- Sides are numbered clockwise, as the world's directions are. A corner is 2 * cell for the one between a hex's sides
-- 1 and 2, its bottom, and 2 * cell + 1 for the one between 4 and 5, its top. Every corner of the map is one of those.

---@alias Neighbor fun(cell: integer, side: integer): integer?

---@class RiverEdge
---@field cell integer the hex that has it as side 0, 1 or 2
---@field side integer
---@field to_top boolean whether it flows towards the end that is the top of a hex

local MOST_STEPS = 12 -- from a river hex to the bank that it joins
local SEA = -1

---The three hexes at a corner: its own first, then the two across from it.
---@param neighbor Neighbor
---@param corner integer
---@return integer, integer?, integer?
local function hexes_at(neighbor, corner)
  local cell, top = corner // 2, corner % 2 == 1
  return cell, neighbor(cell, top and 4 or 2), neighbor(cell, top and 5 or 1)
end

---From one corner to the next, between the hexes a and b.
---@alias EdgeStep { from: integer, to: integer, a: integer, b: integer, before?: EdgeStep|false, length?: integer }

---@param neighbor Neighbor
---@param corner integer
---@return EdgeStep[]
local function steps_from(neighbor, corner)
  local cell, west, east = hexes_at(neighbor, corner)
  local steps, opposite = {}, 1 - corner % 2
  if west then steps[#steps + 1] = { from = corner, to = 2 * west + opposite, a = cell, b = west } end
  if east then steps[#steps + 1] = { from = corner, to = 2 * east + opposite, a = cell, b = east } end
  local beyond = west and east and neighbor(west, corner % 2 == 1 and 5 or 1)
  if beyond then steps[#steps + 1] = { from = corner, to = 2 * beyond + opposite, a = west, b = east } end
  return steps
end

---@param neighbor Neighbor
---@param cell integer
---@return integer[]
local function corners_of(neighbor, cell)
  local corners = { 2 * cell, 2 * cell + 1 }
  for side, top in pairs { [1] = 1, [2] = 1, [4] = 0, [5] = 0 } do
    local other = neighbor(cell, side)
    corners[#corners + 1] = other and 2 * other + top
  end
  return corners
end

---@alias Reach { cell: integer, mouth: integer, steps: integer }

---River hexes from the mouths upwards, each with the water that it runs into and how far that is.
---@param world World
---@return Reach[]
local function reaches_of(world)
  local reaches, inflows = {}, {}
  local rivers = world:cells(world.river:gt(0) & world.surface.land & world.downstream:ge(0))
  local downs, at_mouth = rivers:values(world.downstream), rivers:values(world.surface.water:at(world.downstream))
  for place, cell in ipairs(rivers:array()) do
    local down = downs[place]
    if at_mouth[place] then reaches[#reaches + 1] = { cell = cell, mouth = down, steps = 1 } end
    inflows[down] = inflows[down] or {}
    table.insert(inflows[down], cell)
  end
  for _, reach in ipairs(reaches) do
    for _, cell in ipairs(inflows[reach.cell] or {}) do
      reaches[#reaches + 1] = { cell = cell, mouth = reach.mouth, steps = reach.steps + 1 }
    end
  end
  return reaches
end

---@class Banks
---@field neighbor Neighbor
---@field body integer[] by cell + 1: SEA, the id of a lake, or 0
---@field laid table<integer, Reach> by corner, the reach whose bank leaves it

---Water may only go on to the sea, its own lake, or a bank further down its own river.
---@param banks Banks
---@param corner integer
---@param reach Reach
---@return "end"|"barred"|"open"
local function meaning_of(banks, corner, reach)
  local laid, meaning = banks.laid[corner], "open"
  local own, left, right = hexes_at(banks.neighbor, corner)
  for _, cell in ipairs { own, left or own, right or own } do
    local body = banks.body[cell + 1]
    if body == SEA or body == banks.body[reach.mouth + 1] then return "end" end
    if body > 0 then meaning = "barred" end
  end
  if laid then return laid.mouth == reach.mouth and laid.steps <= reach.steps and "end" or "barred" end
  return meaning
end

---The shortest way down that starts with an edge of the reach's own hex.
---@param banks Banks
---@param reach Reach
---@return table? step the last, from which `before` leads back
local function way_down(banks, reach)
  local queue = {}
  for _, corner in ipairs(corners_of(banks.neighbor, reach.cell)) do
    if not banks.laid[corner] and meaning_of(banks, corner, reach) ~= "end" then
      queue[#queue + 1] = { to = corner, length = 0 }
    end
  end
  local seen = {}
  for _, before in ipairs(queue) do
    if before.length < MOST_STEPS then
      for _, step in ipairs(steps_from(banks.neighbor, before.to)) do
        local own = step.a == reach.cell or step.b == reach.cell
        local dry = banks.body[step.a + 1] == 0 and banks.body[step.b + 1] == 0
        if dry and own == (before.length == 0) and not seen[step.to] then
          local meaning = meaning_of(banks, step.to, reach)
          step.before, step.length, seen[step.to] = before.length > 0 and before, before.length + 1, true
          if meaning == "end" then return step end
          if meaning == "open" then queue[#queue + 1] = step end
        end
      end
    end
  end
end

---@param world World
---@param neighbor Neighbor in the game's grid
---@return RiverEdge[] edges which never fork, and all lead to a sea or lake
return function(world, neighbor)
  local edges, has_bank = {}, {}
  local banks = {
    neighbor = neighbor, laid = {},
    body = world.all:values(where(world.surface.sea, SEA, world:components(world.surface.water).id)),
  }
  for _, reach in ipairs(reaches_of(world)) do
    local step = not has_bank[reach.cell] and way_down(banks, reach)
    while step and not banks.laid[step.from] do
      banks.laid[step.from], has_bank[step.a], has_bank[step.b] = reach, true, true
      for side = 0, 2 do
        local cell = neighbor(step.a, side) == step.b and step.a or neighbor(step.b, side) == step.a and step.b
        if cell then edges[#edges + 1] = { cell = cell, side = side, to_top = step.to % 2 == 1 } end
      end
      step = step.before
    end
  end
  return edges
end
