-- world:spread: tabulates the cost terms, and hands the search to the core.
local cells = require("wgsim.world.cells")
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local layers = require("wgsim.world.layers")
local matches = require("wgsim.world.condition")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local record = require("wgsim.rules.record")
local tabulate = require("wgsim.expr.tabulate")

local MAX_KEYS, NONE = 1 << 16, {}
local OPTIONS = {
  from = true, through = true, cost = true, terms = "table", divide_by = "string", floor = true, budget = "number",
}

---@param world World
---@param from any
---@return Cells starts, table[]? sources
local function sources_of(world, from)
  if from == nil then errors.raise('spread needs the option "from"') end
  local first = type(from) == "table" and not node.is(from) and not cells.is(from) and from[1]
  if type(first) ~= "table" or first.cell == nil then return cells.from(world, from), nil end
  local starts = {}
  for index = 1, #from do starts[index] = from[index].cell end
  return cells.from(world, starts), from
end

---@param world World
---@param source table?
---@param cell integer
---@param name string
---@return any
local function source_value(world, source, cell, name)
  if source and source[name] ~= nil then return source[name] end
  return world[name][cell]
end

---@class Reads
---@field source { names: string[], places: integer[] }
---@field inputs Expr[] those of the hex left, then those of the hex entered
---@field places integer[]
---@field signature string equal for inputs that take the same values
---@field size integer how many combinations they have
---@field from Expr[]
---@field to Expr[]

---@param world World
---@param term table
---@return Reads
local function parse_reads(world, term)
  local reads = { source = { names = {}, places = {} }, inputs = {}, places = {}, from = {}, to = {} }
  for place, text in ipairs(term.reads) do
    local side, name = text:match("^(%a+)%.([%w_]+)$")
    if side == "source" then
      table.insert(reads.source.names, name)
      table.insert(reads.source.places, place)
    elseif (side == "from" or side == "to") and node.is(world[name]) then
      local position = side == "from" and #reads.from + 1 or #reads.inputs + 1
      table.insert(reads[side], world[name])
      table.insert(reads.inputs, position, world[name])
      table.insert(reads.places, position, place)
    else
      errors.raise('a cost reads "source.FIELD", "from.LAYER" or "to.LAYER", not "%s"', text)
    end
  end
  reads.signature, reads.size = tabulate.measure(reads.inputs)
  return reads
end

---The costs for one combination of a source's values, by key from 0. They are kept for later worlds.
---@param fn function
---@param reads Reads
---@param signature string
---@param arguments table with the source's values in place
---@return table<integer, number>
local function known_costs(fn, reads, signature, arguments)
  local cache = tabulate.cache(fn)
  cache[signature] = cache[signature] or {}
  cache = cache[signature]
  for _, place in ipairs(reads.source.places) do
    local key = arguments[place]
    if key == nil then key = NONE end
    cache[key] = cache[key] or {}
    cache = cache[key]
  end
  return cache
end

---@alias Keys { layer: any, occurring: integer[], values: any[][] } `values` has a list for each input, by place

---@param inputs Expr[]
---@param keys integer[] each numbers a combination of their values, from 0
---@return any[][] values for each input, what it is under each key
local function decode(inputs, keys)
  local all, divisor = {}, 1
  for index = #inputs, 1, -1 do
    local input, values = inputs[index], {}
    local low, span, domain = math.tointeger(input._low), math.tointeger(input._high - input._low + 1), input._domain
    for place = 1, #keys do
      values[place] = low + keys[place] // divisor % span
      if domain then values[place] = domains.decode(domain, values[place]) end
    end
    all[index], divisor = values, divisor * span
  end
  return all
end

---@param fn function
---@param reads Reads
---@param arguments table with the source's values in place
---@param known table<integer, number> gains the costs that it lacks
---@param from Keys
---@param to Keys
---@param stride integer
local function add_costs(fn, reads, arguments, known, from, to, stride)
  local places, split, arity, unpack = reads.places, #reads.from, arguments.n, table.unpack
  local to_keys, to_values = to.occurring, to.values
  for row, from_key in ipairs(from.occurring) do
    for index = 1, split do arguments[places[index]] = from.values[index][row] end
    for column = 1, #to_keys do
      local key = from_key * stride + to_keys[column]
      if not known[key] then
        for index = 1, #to_values do arguments[places[split + index]] = to_values[index][column] end
        local cost = fn(unpack(arguments, 1, arity))
        if type(cost) ~= "number" or cost < 0 or cost ~= cost then
          tabulate.complain(fn, arguments, record.show(cost) .. ". A cost must be a number of 0 or more")
        end
        known[key] = cost
      end
    end
  end
end

---Only the values that occur on the map are asked for their cost.
---@param world World
---@param term table
---@param starts Cells
---@param sources table[]?
---@param keys_of fun(inputs: Expr[]): Keys
---@return table
local function prepare_term(world, term, starts, sources, keys_of)
  if type(term.reads) ~= "table" or type(term.cost) ~= "function" then
    errors.raise('each term of a spread needs a list "reads" and a function "cost"')
  end
  local reads, arguments = parse_reads(world, term), { n = #term.reads }
  local _, stride = tabulate.measure(reads.to, MAX_KEYS)
  tabulate.measure(reads.from, MAX_KEYS)
  local signature, size = table.concat(term.reads, " ") .. reads.signature, reads.size
  local from, to, blocks = keys_of(reads.from), keys_of(reads.to), {}
  local offsets, placed = core.layer(#starts, -node.MAX_WHOLE, node.MAX_WHOLE), {}
  for index = 1, #starts do
    for which, name in ipairs(reads.source.names) do
      arguments[reads.source.places[which]] = source_value(world, sources and sources[index], starts[index], name)
    end
    local known = known_costs(term.cost, reads, signature, arguments)
    if not placed[known] then
      add_costs(term.cost, reads, arguments, known, from, to, stride)
      placed[known], blocks[#blocks + 1] = #blocks * size, known
    end
    offsets:set(index - 1, placed[known])
  end
  return {
    blocks = blocks, block_size = size, source_offsets = offsets, from_stride = stride,
    from_keys = from.layer, to_keys = to.layer,
  }
end

---@param name string
---@param starts Cells
---@param sources table[]?
---@return table<integer, number>[] one block, as the core reads costs
local function divisors_of(name, starts, sources)
  local divisors = {}
  for index = 1, #starts do
    local divisor = source_value(starts._world, sources and sources[index], starts[index], name)
    if type(divisor) ~= "number" or divisor <= 0 then
      errors.raise("the %s of source %d must be a number above 0, not %s", name, index, record.show(divisor))
    end
    divisors[index - 1] = divisor
  end
  return { divisors }
end

---@param world World
---@param options table
---@return { owner: Expr, cost: Expr, parent: Expr }
return function(world, options)
  options_of("spread", options, OPTIONS)
  local starts, sources = sources_of(world, options.from)
  local borrowed, keys, terms = {}, {}, {}
  local function values(expr, storage)
    local layer = evaluate.borrowed(world, expr, storage)
    borrowed[layer] = storage
    return layer
  end
  local function keys_of(inputs)
    if #inputs == 0 then return { occurring = { 0 }, values = {} } end
    local index = tabulate.index(inputs)
    if not keys[index] then
      local layer = values(index, "u16")
      keys[index] = { layer = layer, occurring = core.occurring(layer, world.cell_count) }
    end
    local found = keys[index]
    return { layer = found.layer, occurring = found.occurring, values = decode(inputs, found.occurring) }
  end
  for index, term in ipairs(options.terms or {}) do
    terms[index] = prepare_term(world, term, starts, sources, keys_of)
  end
  local cost = node.operand(options.cost or (options.terms and 0 or 1))
  local owners, totals, parents = core.spread(world._grid, cells.listed(starts), {
    open = options.through ~= nil and values(matches(world, options.through), "u8") or nil,
    step_cost = cost._op == "constant" and cost._low or 0,
    entry_costs = cost._op ~= "constant" and values(cost, "f32") or nil,
    floors = options.floor and values(node.operand(options.floor), "f32"),
    divisors = options.divide_by and divisors_of(options.divide_by, starts, sources),
    budget = options.budget,
  }, terms)
  for layer, storage in pairs(borrowed) do evaluate.release(world, storage, layer) end
  local whole = cost._whole and not options.terms and not options.floor and not options.divide_by
  return {
    owner = layers.new(world, 0, #starts, true, nil, owners, "i32"),
    cost = layers.new(world, 0, math.huge, whole, nil, totals, "f32"),
    parent = layers.new(world, -1, world.cell_count - 1, true, domains.CELL, parents, "i32"),
  }
end
