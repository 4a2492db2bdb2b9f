-- One good call of every C binding, for bindings_spec.lua to spoil. A key is MODULE.FUNCTION or TYPE:METHOD, and its
-- value makes fresh arguments. `false` marks a binding that acts on the system, which random values must not reach.
local codec, core, media = require("wgsim.codec"), require("wgsim.core"), require("wgsim.media")
require("wgsim.world.rng")

local CELLS = 35
local OVERLAP, OPACITIES = ("\1"):rep(98), ("\1"):rep(256)

local function grid() return core.grid(7, 5, true) end
local function rng() return core.rng(1) end

local function layer(low, high, value, count)
  local made = core.layer(count or CELLS, low, high)
  for i = 0, #made - 1 do made:set(i, value or i % 3) end
  return made
end
local function floats() return layer() end
local function bytes() return layer(0, 255) end
local function keys() return layer(0, 65535) end
local function integers(value) return layer(-1, 1 << 24, value) end
local function list()
  local made = core.layer(4, -1, 1 << 24)
  made:assign { 34, 0, 17, 17 }
  return made
end

local world = require("spec.support").world { rules = false, size = "7x5", script = [[
  define.list "owners" {}
  define.layer "owner" { type = "integer", min = 0, max = 9, list = "owners" }
  define.layer "mood" { names = { "calm", "wild" } }
  define.stage "fill" { run = function(world) world.owner = world.here % 3 world.owners:add { might = 2 } end }]] }
local space, owner, mood = world._space, world.owner, world.mood
-- It has a field, a source and a deferred part.
local function value() return (owner.might + owner * 2):neighbor_sum():shift(1, 0) + (owner / 2):disk_max(2):at(9) end
local function mask() return owner:gt(0) end
local function cells() return world:cells { 34, 0, 17, 17 } end
local function two_numbers() return owner, 2 end
local function two_masks() return mask(), mask() end
local function cells_and_value() return cells(), value() end
local function cells_and_mask() return cells(), mask() end
local function bidding() return { at = world.here:neighbor(1), by = { owner, 1 }, set = { mood = "wild" } } end
local function bids() return cells():bid(bidding()) end

local function surface() return media.surface(60, 40) end
local function lattice() return media.lattice(grid(), "seed", 2, 2, 56, 36) end
local function gif() return media.gif(60, 40, "a comment") end
local function pdf() return media.pdf(60, 40, "a title") end
local function drawn()
  local made = surface()
  made:path("M0 0L30 5L9 30Z", 1, 1, 1)
  return made
end

local FOLDER = require("spec.support").temp_dir()
local function lock()
  local held = assert(core.lock(FOLDER, 0))
  held:release()
  return held
end

local function changes() return core.take_changes(integers(0), integers()) end
local function data() return { 1, -2.5, "text", { [true] = "text", name = {} } } end
local function expander()
  local compressor = codec.compressor()
  local pieces = { compressor:push("some text") .. compressor:push() }
  return codec.expander(function() return table.remove(pieces) end)
end

local function none() end
local function number() return 0.5 end

local calls = {
  ["codec.base64"] = function() return "text" end,
  ["codec.compressor"] = none,
  ["codec.crc32"] = function() return 0, "text" end,
  ["codec.deflate"] = function() return "text" end,
  ["codec.expander"] = function() return none end,
  ["codec.from_planes"] = function() return bytes(), 1, "\1\2\0\0", "u16", floats() end,
  ["codec.gunzip"] = function() return "\31\139\8\0\0\0\0\0\0\3K\4\0C\190\183\232\1\0\0\0", 9 end,
  ["codec.pack"] = function() return data(), type end,
  ["codec.to_planes"] = function() return floats(), 1, 9 end,
  ["codec.type_of"] = floats,
  ["codec.unpack"] = function() return codec.pack(data(), type), type end,

  ["compressor:__close"] = codec.compressor,
  ["compressor:__gc"] = codec.compressor,
  ["compressor:push"] = function() return codec.compressor(), "text" end,
  ["expander:__close"] = expander,
  ["expander:__gc"] = expander,
  ["expander:read"] = function() return expander(), 4 end,

  ["core.accumulate"] = function() return grid(), floats(), integers(0) end,
  ["core.apply_changes"] = function() return integers(), changes() end,
  ["core.atan"] = function() return 1, 2 end,
  ["core.await"] = false,
  ["core.blend"] = function() return grid(), 2, floats() end,
  ["core.blur"] = function() return grid(), floats(), 2, 1 end,
  ["core.call_site"] = none,
  ["core.catch_up"] = function() return bytes(), layer(0, 255, 1) end,
  ["core.changed_cells"] = function() return changes() end,
  ["core.clamp"] = function() return 5, 1, 3 end,
  ["core.compare"] = function() return bytes(), layer(0, 255, 1), true end,
  ["core.components"] = function() return grid(), integers() end,
  ["core.concat"] = function() return list(), list() end,
  ["core.cores"] = none,
  ["core.cos"] = number,
  ["core.count_pairs"] = function() return list(), integers(), integers(), "hexes" end,
  ["core.entry_field"] = function()
    return "number", 0, 9, true, 0.1, { turns = {}, ids = {}, values = {}, near = {} }, true, {}
  end,
  ["core.entry_values"] = function() return { a = 1, b = 2 }, { a = false } end,
  ["core.entry_writer"] = function() return {}, {}, print end,
  ["core.merged"] = function() return { a = 1 }, { b = 2 } end,
  ["core.dispatcher"] = function()
    return { errors = {}, profile = {}, run_rule = none, audience_of = none, refuse = none }
  end,
  ["core.errors_go_to_terminal"] = none,
  ["core.exp"] = number,
  ["core.expand"] = function() return list(), grid(), 1 end,
  ["core.find_change"] = function() return changes(), 4, false end,
  ["core.fork"] = false,
  ["core.format"] = function() return "%s %5d", {}, 3 end,
  ["core.grid"] = function() return 7, 5, true end,
  ["core.hash"] = function() return "name", 3 end,
  ["core.hash_pieces"] = function() return 1, "some pieces of text", 3 end,
  ["core.impact_ban"] = function() return grid(), bytes(), OVERLAP, 17, 2 end,
  ["core.impact_stamp"] = function() return grid(), bytes(), OVERLAP, 17, 2, "\2\1" end,
  ["core.impact_take"] = function()
    return grid(), bytes(), OVERLAP, { list(), list() }, 3, { 1, 2 }, bytes(), rng(), true, true
  end,
  ["core.ipairs"] = data,
  ["core.is_list"] = data,
  ["core.json"] = function() return data(), type end,
  ["core.layer"] = function() return CELLS, -1, 9 end,
  ["core.letter_case"] = function() return 0xE9, true end,
  ["core.lock"] = false,
  ["core.log"] = number,
  ["core.now"] = none,
  ["core.occurring"] = function() return keys(), CELLS end,
  ["core.pack_lookup"] = function() return { [0] = 1, 2, [9] = 300 }, 7 end,
  ["core.perlin"] = function() return 1, 0.5, 0.5 end,
  ["core.process_id"] = none,
  ["core.recode_changes"] = function() return changes(), { 2, 1 } end,
  ["core.rng"] = function() return 1 end,
  ["core.round"] = number,
  ["core.sample_cells"] = function() return grid(), 2 end,
  ["core.scheduler"] = function() return 0 end,
  ["core.set_threads"] = function() return 2 end,
  ["core.sin"] = number,
  ["core.sleep"] = false,
  ["core.sorted_keys"] = data,
  ["core.sorted_next"] = function() return data(), 2 end,
  ["core.sorted_pairs"] = data,
  ["core.spread"] = function()
    local options = { open = bytes(), entry_costs = floats(), floors = floats(), step_cost = 1, budget = 50,
      divisors = { { [0] = 1, 2, 3, 4 } } }
    local term = { block_size = 9, blocks = { { [0] = 1, 2, 3, 4, 5, 6, 7, 8, 9 } }, source_offsets = integers(0),
      from_keys = keys(), to_keys = keys(), from_stride = 3 }
    return grid(), list(), options, { term }
  end,
  ["core.stable_sort"] = function() return { 3, 1, 2 }, function(a, b) return a > b end end,
  ["core.streams"] = function() return tostring end,
  ["core.sync"] = false,
  ["core.take_changes"] = function() return integers(0), integers() end,
  ["core.text"] = data,
  ["core.to_utf8"] = function() return "a\0\xAC\x20", "UTF-16LE" end,
  ["core.within"] = function() return list(), grid(), 1, 2 end,

  ["grid:cell"] = function() return grid(), 1, 2 end,
  ["grid:disk"] = function() return grid(), 17, 2 end,
  ["grid:distance"] = function() return grid(), 1, 30 end,
  ["grid:neighbor"] = function() return grid(), 1, 2 end,
  ["grid:neighbors"] = function() return grid(), 17 end,
  ["grid:ring"] = function() return grid(), 17, 2 end,
  ["grid:rings"] = function() return grid(), 17, 1, 2 end,
  ["grid:xy"] = function() return grid(), 9 end,
  ["layer:__len"] = floats,
  ["layer:array"] = function() return floats(), 3 end,
  ["layer:assign"] = function() return layer(0, 9, 0, 2), { 1, 2 } end,
  ["layer:clone"] = function() return integers(), 0, 1 end,
  ["layer:fill"] = function() return bytes(), 1 end,
  ["layer:get"] = function() return bytes(), 1 end,
  ["layer:hash"] = floats,
  ["layer:join"] = function() return floats(), ",", 1, 9 end,
  ["layer:put"] = function() return integers(), list(), integers() end,
  ["layer:set"] = function() return bytes(), 1, 2 end,
  ["layer:writes"] = floats,
  ["layer:keep_original"] = function() return floats(), {} end,
  ["lock:__close"] = lock,
  ["lock:__gc"] = lock,
  ["lock:release"] = lock,
  ["pool:__gc"] = false, -- Lua cannot reach a pool
  ["rng:chance"] = function() return rng(), 0.5 end,
  ["rng:integer"] = function() return rng(), 1, 6 end,
  ["rng:number"] = function() return rng(), 1, 6 end,
  ["rng:pick"] = function() return rng(), { 1, "two", 3 } end,
  ["rng:shuffle"] = function() return rng(), { 1, "two", 3 } end,
  ["rng:weighted"] = function() return rng(), { { weight = 1 }, { weight = 0.5 } } end,
  ["scheduler:__gc"] = function() return core.scheduler(0) end,
  ["scheduler:add"] = function() return core.scheduler(0), 1, 2, 3 end,
  ["scheduler:advance"] = function() return core.scheduler(0) end,
  ["scheduler:next"] = function() return core.scheduler(0) end,
  ["worker:__gc"] = false,
  ["worker:receive"] = false,
  ["worker:send"] = false,
  ["worker:stop"] = false,

  ["heightmap.image_size"] = function() return "no such file.png" end,
  ["heightmap.read"] = function() return "no such file.png", grid() end,
  ["media.gif"] = function() return 60, 40, "a comment" end,
  ["media.lattice"] = function() return grid(), "seed", 2, 2, 56, 36, 1, 1, 2, 2 end,
  ["media.path_fault"] = function() return "M0 0L1 1" end,
  ["media.pdf"] = function() return 60, 40, "a title" end,
  ["media.relief_png"] = function()
    return grid(), 1, 30, 17, floats(), floats(), floats(), integers(), floats(), 0.2, 0.1, function() end, "a comment"
  end,
  ["media.sample_cells"] = function() return grid(), core.grid(3, 2), 1, 1, 2, 2 end,
  ["media.surface"] = function() return 6, 4 end,
  ["media.text_is_drawable"] = function() return "Ab", "serif", true, false, 0.1 end,
  ["media.upper_case"] = function() return "Ab" end,
  ["media.text_width"] = function() return "Ab", "serif", true, false, 0.1 end,

  ["gif:__gc"] = gif,
  ["gif:finish"] = gif,
  ["gif:frame"] = function() return gif(), drawn(), 10 end,
  ["gif:sample"] = function() return gif(), drawn() end,
  ["lattice:__gc"] = lattice,
  ["lattice:areas"] = function() return lattice(), integers(), "outlines" end,
  ["lattice:center"] = function() return lattice(), 9 end,
  ["lattice:fill"] = function() return lattice(), surface(), integers(), 0.5, floats() end,
  ["lattice:links"] = function() return lattice(), integers(), integers() end,
  ["lattice:release"] = lattice,
  ["lattice:wash"] = function() return lattice(), surface(), integers(), integers(), 3, OPACITIES end,
  ["pdf:__gc"] = pdf,
  ["pdf:clip"] = function() return pdf(), 1, 1, 9, 9 end,
  ["pdf:fill"] = function() return pdf(), 0x336699, 1 end,
  ["pdf:finish"] = function() return pdf(), "keywords" end,
  ["pdf:page"] = function() return pdf(), "a bookmark" end,
  ["pdf:path"] = function() return pdf(), "M0 0L30 5L9 30Z", 1, 1, 1 end,
  ["pdf:stroke"] = function() return pdf(), 0x336699, 1, 2, 3, 4 end,
  ["pdf:text"] = function() return pdf(), 0x336699, 1, 9, 9, 0.5, 12, 0, "Ab", "serif", true, false, 0.1 end,
  ["pdf:text_path"] = function() return pdf(), 9, 9, 0.5, 12, 0, 0.2, "Ab", "serif", true, false, 0.1 end,
  ["surface:__gc"] = surface,
  ["surface:clip"] = function() return surface(), 1, 1, 9, 9 end,
  ["surface:close"] = surface,
  ["surface:fill"] = function() return drawn(), 0x336699, 1 end,
  ["surface:path"] = function() return surface(), "M0 0L30 5L9 30Z", 1, 1, 1 end,
  ["surface:png"] = function() return drawn(), function() end, "a comment" end,
  ["surface:stamp"] = function() return surface(), drawn(), 3, 3 end,
  ["surface:stroke"] = function() return drawn(), 0x336699, 1, 2, 3, 4 end,
  ["surface:text_path"] = function() return surface(), 9, 9, 0.5, 12, 0, 0.2, "Ab", "serif", true, false, 0.1 end,

  ["zip.read"] = function() return "no such file.zip" end,
}

for names, arguments in pairs {
  ["node:__add node:__sub node:__mul node:__div node:lt node:le node:gt node:ge node:min node:max"] = two_numbers,
  ["node:__band node:__bor node:__bxor"] = two_masks,
  ["node:__unm node:abs node:floor node:round node:sqrt node:exp node:log node:sin node:cos core.operand"] = value,
  ["node:__bnot core.type"] = mask,
  ["node:is node:ne"] = function() return mood, "wild" end,
  ["node:clamp node:between"] = function() return owner, 1, value() end,
  ["node:__index"] = function() return value(), 3 end,
  ["node:__newindex"] = function() return mood, 3, "wild" end,
  ["node:at node:neighbor node:disk_sum node:disk_min node:disk_max node:ring_sum"] = two_numbers,
  ["node:neighbor_sum node:neighbor_min node:neighbor_max"] = value,
  ["node:__idiv node:__mod node:__pow"] = two_numbers,
  ["node:shift"] = function() return owner, 1, 1 end,
  ["node:field"] = function() return owner, "might" end,
  ["node:curve"] = function() return owner, { { 0, 1 }, { 2, 3 } } end,
  ["list:where list:first list:count"] = cells_and_mask,
  ["list:sort list:sum list:mean list:best list:max list:min list:values list:group"] = cells_and_value,
  ["list:unique list:expand list:array list:each list:__len"] = cells,
  ["list:__index"] = function() return cells(), 2 end,
  ["list:__concat"] = function() return cells(), world.all end,
  ["list:slice"] = function() return cells(), 2, 3 end,
  ["list:shuffle"] = function() return cells(), rng() end,
  ["list:sample"] = function() return cells(), 0.5, rng() end,
  ["list:follow"] = function() return cells(), owner - 1 end,
  ["list:quantile"] = function() return cells(), value(), 0.5, 1 end,
  ["list:tally"] = function() return cells(), mood, value() end,
  ["list:set"] = function() return cells(), owner, value(), "mood", "calm" end,
  ["list:send"] = function() return cells(), owner, world.here, 1, "max" end,
  ["list:bid list:contest"] = function() return cells(), bidding() end,
  ["bids:settle"] = function() return bids() .. bids(), { against = { owner, 0 }, apart = 1 } end,
  ["bids:__concat bids:__len"] = function() return bids(), bids() end,
  ["outcome:award"] = function() return bids():settle() end,
  ["core.apply"] = function() return "select", mask(), 1, value() end,
  ["core.where"] = function() return mask(), mood, "calm" end,
  ["core.known_as"] = function() return owner, 0, 2, true, false end,
  ["core.node"] = function()
    return "at", owner, nil, nil, 0, 9, true, false, { layer = bytes(), extra = {}, reads = owner, space = space }
  end,
  ["core.intern"] = function() return "tag", value, owner, false, nil, 1 end,
  ["core.identify core.remembered"] = function() return none end,
  ["core.free_scratch"] = none,
  ["core.space"] = function() return {}, {}, {}, grid(), 1 end,
  ["core.cells"] = function() return space, { 1, 2 } end,
  ["core.run core.assign"] = function() return space, value(), list(), floats() end,
  ["core.filter"] = function() return space, value():gt(3), cells() end,
  ["core.path"] = function() return space, value():abs(), nil, list(), list(), 0, 99 end,
} do
  for name in names:gmatch("%S+") do calls[name] = arguments end
end

return calls
