-- Keeps a layer equal to an expression that is assigned to it turn after turn, by computing only the hexes near a
-- change. It finds changes by comparing the inputs with copies, and so notices whatever wrote them.
local core = require("wgsim.core")
local reach_of = require("wgsim.expr.reach")

local upkeep = {}

---Working from lists costs about as much as `overhead` hexes in bulk, and `listed` more for each hex of the list.
upkeep.costs = { overhead = 3000, listed = 6 }

local LEAST_WEIGHT = 4 -- a lighter expression is as quick as the comparisons
local PATIENCE = 2      -- the turns for which an expression is remembered after its last use
local NO_CELLS = core.layer(0, -1, core.max_cells)

---@class Watch
---@field layer any a core layer
---@field radius? number at which the expression reads it; nil for a target that it does not read
---@field copy? any none for a layer that is read anywhere or nowhere: any write to it means starting afresh
---@field writes? integer the layer's count of writes when the copy was last made equal

---@class Kept
---@field root Expr
---@field turn integer of its last use
---@field watches? Watch[]|false the target first; false if the expression cannot be followed
---@field sound? boolean the target is what the expression gave for the copies
---@field written? any the cells that the last assignment changed, if it reads its own target
---@field mask? any the target, where only a list was asked for

---@param world World
---@param root Expr
---@param target any
---@return Watch[]|false
local function watches_for(world, root, target)
  local radii = reach_of(root)
  if not radii or radii[target] == math.huge then return false end
  local watches = { { layer = target, radius = radii[target], copy = radii[target] and target:clone() } }
  for layer, radius in pairs(radii) do
    local copy = layer ~= target and radius < world.columns + world.rows and layer:clone() or nil
    if layer ~= target then watches[#watches + 1] = { layer = layer, radius = radius, copy = copy } end
  end
  return watches
end

---Brings the copies up to date.
---@param world World
---@param kept Kept
---@return any cells whose value may have changed, or nil for all
local function stale_cells(world, kept)
  local most = (world.cell_count - upkeep.costs.overhead) / upkeep.costs.listed
  local sound, by_radius, widest = kept.sound, {}, 0
  local function add(cells, radius)
    by_radius[radius] = by_radius[radius] and core.concat(by_radius[radius], cells) or cells
    widest = math.max(widest, radius)
  end
  if kept.written then add(kept.written, kept.watches[1].radius) end
  for _, watch in ipairs(kept.watches) do
    if watch.writes ~= watch.layer:writes() then
      watch.writes, sound = watch.layer:writes(), sound and watch.copy
      local cells = watch.copy and core.catch_up(watch.copy, watch.layer)
      if sound and #cells > 0 then add(cells, watch.radius or 0) end
    end
  end
  if not sound then return nil end
  local stale = by_radius[widest] or NO_CELLS
  for radius = widest - 1, 0, -1 do
    if #stale > most then return nil end
    stale = core.expand(by_radius[radius] and core.concat(stale, by_radius[radius]) or stale, world._grid, #stale)
  end
  return #stale <= most and stale or nil
end

---@param world World
---@param kept Kept
---@param target any
local function update(world, kept, target)
  local stale = stale_cells(world, kept)
  kept.sound = false
  if not stale or #stale > 0 then core.assign(world._space, kept.root, stale, target) end
  local watch = kept.watches[1]
  kept.written, watch.writes, kept.sound = watch.copy and core.catch_up(watch.copy, target), target:writes(), true
end

---@param world World
---@param key any what is being kept up
---@param root Expr
---@return Kept? kept if the same was asked on an earlier turn
local function repeated(world, key, root)
  if world.cell_count <= upkeep.costs.overhead or root._weight < LEAST_WEIGHT or world.turn == 0 then return nil end
  local all, turn = world._private.kept, world.turn
  local kept = all[key]
  if not kept or kept.root ~= root then
    for other, known in pairs(all) do
      if known.turn < turn - PATIENCE then all[other] = nil end
    end
    all[key] = { root = root, turn = turn }
    return nil
  end
  local is_habit = kept.watches or kept.turn == turn - 1
  kept.turn = turn
  return is_habit and kept.watches ~= false and kept or nil
end

---@param world World
---@param target any a core layer
---@param root Expr
function upkeep.assign(world, target, root)
  local kept = repeated(world, target, root)
  if kept then kept.watches = kept.watches or watches_for(world, root, target) end
  if kept and kept.watches then return update(world, kept, target) end
  core.assign(world._space, root, nil, target)
end

---@param world World
---@param mask Expr
---@return Cells
function upkeep.cells(world, mask)
  local kept = repeated(world, mask, mask)
  if kept and not kept.watches then
    local target = core.layer(world.cell_count, 0, 1)
    kept.watches = watches_for(world, mask, target)
    kept.mask = kept.watches and target
  end
  if not (kept and kept.watches) then return core.filter(world._space, mask) end
  update(world, kept, kept.mask)
  return core.cells(world._space, (core.compare(kept.mask, 0, false)))
end

return upkeep
