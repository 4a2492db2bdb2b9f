-- Contests: hexes bid for hexes, and the best bid for each wins, whatever order they come in.
local arithmetic = require("wgsim.expr.arithmetic")
local cells = require("wgsim.cells")
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local layers = require("wgsim.world.layers")
local names = require("wgsim.expr.names")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.options")
local record = require("wgsim.rules.record")

local contest = {}

local MAX_KEYS, FIRST_KEY = 8, 3
local BID_OPTIONS = { at = true, by = true, set = "table" }
local SETTLE_OPTIONS = { against = true, apart = "number" }
local ALL_OPTIONS = { at = true, by = true, set = "table", against = true, apart = "number" }

---The bids of one list, as the core reads them: its cells, their prizes, and a layer for each key.
---@class Batch
---@field [integer] any
---@field key_count integer
---@field targets any[] the core layers that a winner writes
---@field values any[] for each of those, what each bidder would write

---@class Bids
---@field _world World
---@field _batches Batch[]
local Bids = {}
local BIDS = { __index = Bids, __metatable = "bids" }

---@class Outcome
---@field _batches Batch[]
---@field _places any the place of each winning bid among all
local Outcome = {}
local OUTCOME = { __index = Outcome, __metatable = false }

---@param what string
---@param given any one key, or a list of them
---@param root? Expr
---@return Expr? root joined with the keys
---@return integer count
local function join_keys(what, given, root)
  local keys = (type(given) ~= "table" or node.is(given)) and { given } or given
  if #keys > MAX_KEYS then errors.raise("%s may have at most %d keys", what, MAX_KEYS) end
  for index = 1, #keys do root = evaluate.pair(root, arithmetic.operand(keys[index])) end
  return root, #keys
end

---@type fun(world: World, at: any, by: any, set: table?): { root: Expr, key_count: integer, targets: any[] }
local prepare = node.remembered(function(world, at, by, set)
  node.identify(world)
  local root, key_count = join_keys("by", by, arithmetic.operand(at or world.here))
  local targets, written = {}, {}
  for layer, value in pairs(set or {}) do written[#written + 1] = { layers.writable(world, layer), value } end
  table.sort(written, function(a, b) return a[1]._id < b[1]._id end)
  for index, pair in ipairs(written) do
    targets[index], root = pair[1]._layer, evaluate.pair(root, layers.fit(pair[1], names.value(pair[2])))
  end
  return { root = root, key_count = key_count, targets = targets }
end)

---@param bidders Cells
---@param options table
---@return Bids
local function bid(bidders, options)
  local world, count = bidders._world, #bidders
  local prepared = prepare(world, options.at, options.by, options.set)
  if count == 0 then return setmetatable({ _world = world, _batches = {} }, BIDS) end
  local key_count, targets = prepared.key_count, prepared.targets
  local outputs = { core.layer(count, -1, core.max_cells) }
  for index = 2, 1 + key_count + #targets do outputs[index] = core.layer(count) end
  evaluate.run(world, prepared.root, bidders._raw or nil, table.unpack(outputs))
  local batch = {
    key_count = key_count, targets = targets, values = { table.unpack(outputs, 2 + key_count) },
    cells.raw(bidders), table.unpack(outputs, 1, 1 + key_count),
  }
  return setmetatable({ _world = world, _batches = { batch } }, BIDS)
end

---A copy of the batch that has the keys of each prize's holder after its own.
---@param world World
---@param batch Batch
---@param root Expr
---@return any[]
local function with_holders(world, batch, root)
  local count, held = #batch[1], {}
  for index = 1, batch.key_count do held[index] = core.layer(count) end
  evaluate.run(world, root, batch[2]:clone(0, world.cell_count - 1), table.unpack(held))
  return table.move(held, 1, #held, FIRST_KEY + batch.key_count, { table.unpack(batch) })
end

---@param bids Bids
---@param options table
---@return Outcome
local function settle(bids, options)
  local world, batches, columns = bids._world, bids._batches, {}
  local holder, held_keys = join_keys("against", options.against)
  local key_count = batches[1] and batches[1].key_count or 0
  for index, batch in ipairs(batches) do
    if batch.key_count ~= key_count or holder and held_keys ~= key_count then
      errors.raise("every `by` of one contest, and its `against`, must have the same number of keys")
    end
    columns[index] = holder and with_holders(world, batch, holder) or batch
  end
  local apart = nearby.steps("apart", options.apart or 0)
  local winners, prizes, places = core.contest(world._grid, columns, key_count, apart)
  return setmetatable({
    winners = cells.new(world, winners), prizes = cells.new(world, prizes), _batches = batches, _places = places,
  }, OUTCOME)
end

function Outcome:award()
  local first = 0
  for _, batch in ipairs(self._batches) do
    for index, target in ipairs(batch.targets) do
      core.award(target, self.prizes._raw, self._places, first, batch.values[index])
    end
    first = first + #batch[1]
  end
end

---@param options? table
---@return Outcome
function Bids:settle(options)
  return settle(self, options_of("settle", options or {}, SETTLE_OPTIONS))
end

function BIDS.__concat(a, b)
  if getmetatable(a) ~= "bids" or getmetatable(b) ~= "bids" or a._world ~= b._world then
    errors.raise(".. joins bids with bids, not with %s", record.show(getmetatable(a) == "bids" and b or a))
  end
  local batches = table.move(b._batches, 1, #b._batches, #a._batches + 1, { table.unpack(a._batches) })
  return setmetatable({ _world = a._world, _batches = batches }, BIDS)
end

function BIDS.__len(bids)
  local count = 0
  for _, batch in ipairs(bids._batches) do count = count + #batch[1] end
  return count
end

---@param bidders Cells
---@param options table
---@return Bids
function contest.bid(bidders, options)
  return bid(bidders, options_of("bid", options, BID_OPTIONS))
end

---@param bidders Cells
---@param options table
---@return Cells winners, Cells prizes
function contest.contest(bidders, options)
  local outcome = settle(bid(bidders, options_of("contest", options, ALL_OPTIONS)), options)
  outcome:award()
  return outcome.winners, outcome.prizes
end

return contest
