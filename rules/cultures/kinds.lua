-- What a culture is, and the settings that shape them all.
---@param default number
---@param doc string
---@return table
local function cost(default, doc)
  return { type = "number", min = 0, default = default, doc = doc }
end

define.kind "culture_type" { doc = "A way of life, decided by where a culture begins.", fields = {
  on = { type = "condition", weak = true, doc = "The centres that can be of this type." },
  priority = { type = "number", default = 100, doc = "The highest is tried first. The base types have 0 to 60." },
  rolls = { type = "list", default = {}, doc = "If there are any, one that applies must succeed.", of = {
    type = "record", fields = { on = "condition", chance = { type = "number", min = 0, max = 1 } },
  } },
  expansionism = {
    type = "number", min = 0.1, default = 1, doc = "Every cost is divided by this, times a random factor.",
  },
  biome_factor = cost(2, "Multiplies the cost of a biome that is not the culture's own."),
  forest_factor = { type = "number", min = 0, optional = true, doc = "Replaces `biome_factor` in forests." },
  water_cost = cost(6, "For a hex of water, in cell areas."),
  lake_cost = { type = "number", min = 0, optional = true, doc = "A flat cost for a hex of lake instead." },
  height_costs = {
    type = "list", of = { type = "record", fields = { from = "number", cost = { type = "number", min = 0 } } },
    default = { { from = 44, cost = 30 }, { from = 67, cost = 200 } },
    doc = "On land, the last band that the height reaches.",
  },
  river_cost = { type = "number", min = 0, optional = true, doc = "A flat cost for a river hex, whatever its flux." },
  no_river_cost = cost(0, "For a hex without a river."),
  coast_cost = cost(20, "For land beside water."),
  near_coast_cost = cost(0, "For land one step behind that."),
  far_cost = cost(0, "For land further inland, and for open water."),
  government = {
    type = "list", of = { type = "rule", of = "government", weak = true }, default = {},
    doc = "Each of its empires draws one. By default, the first that is defined.",
  },
  titles = {
    type = "list", of = "string", min = 1, optional = true,
    doc = "Each empire draws one, in place of its government's. {name} stands for its name.",
  },
  great_title = { type = "string", optional = true, doc = "In place of the government's." },
  language = { type = "rule", of = "sound_family", weak = true, optional = true, doc = "By default, one is dealt." },
  lifespan = { type = "number", min = 20, max = 10000, default = 70, doc = "The usual old age of its rulers." },
  jump_bonus = { type = "number", min = 0, default = 0, doc = "Its empires jump this much further, as a share." },
} }

define.kind "culture_taste" { doc = "What a culture looks for in a home.", fields = {
  likes = { type = "function", doc = "`likes(world)` returns an expression: the higher, the better." },
  weight = { type = "number", min = 0, default = 1, doc = "How often a culture has this taste." },
} }

define.kind "culture_cost" { doc = "One term in the cost of spreading to a hex.", fields = {
  reads = { type = "list", of = "string", doc = 'The arguments: "source.FIELD", "from.LAYER" or "to.LAYER".' },
  cost = { type = "function", doc = "Returns 0 or more, from its arguments and the rules alone." },
} }

define.list "cultures" { doc = "The peoples.", recorded = true, fields = {
  name = "string", type = "rule", cell = { type = "cell", doc = "Where it began." }, expansionism = "number",
  _language = "table",
} }
define.layer "culture" {
  doc = "An id from `cultures`, or 0.", type = "integer", min = 0, max = 1000, list = "cultures",
}

define.tuning "cultures" {
  on_default_map = 12, default_hexes = 10240, growth_with_size = 0.35, -- their number goes by this power of the hexes
  least_hexes = 25,       -- of populated land for each culture
  spacing_relief = 0.9,   -- each failed try shrinks the distance between centres to this share
  failed_roll_is_final = true, -- a centre whose rolls all fail takes the last type; if false, it tries the next
  round_expansionism = true,   -- to one decimal
  budget_per_hex = 0.6, cell_area = 200,
  native_biome_cost = 10, biome_change_cost = 20,
  flux_per_cost = 10, least_river_cost = 20, most_river_cost = 100,
  large_lake = 6, isle_share = 0.001,
}

define.setting "cultures" {
  doc = "How many cultures. Default 12, and more on larger maps.",
  type = "integer", min = 0, max = 1000,
  default = function(world)
    local t = tuning.cultures
    return math.max(2, round(t.on_default_map * (world.cell_count / t.default_hexes) ^ t.growth_with_size))
  end,
}
define.setting "growth_rate" {
  doc = "How far cultures spread. Lower leaves more land without one.",
  type = "number", min = 0, max = 1000, default = 1,
}
define.setting "size_variety" {
  doc = "How much cultures differ in expansionism.", type = "number", min = 0, max = 100, default = 4,
}
