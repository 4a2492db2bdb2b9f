-- The kinds of rule that placement reads.

---@param doc string
---@param default? number
---@return table
local function amount(doc, default)
  return { type = "number", min = 0, default = default, optional = default == nil, doc = doc }
end

---@param doc string
---@return table
local function condition(doc)
  return { type = "condition", optional = true, doc = doc }
end

---@param kind string
---@param of table
---@param doc string
---@return table
local function by_name(kind, of, doc)
  return { type = "map", keys = { type = "rule", of = kind, weak = true }, of = of, default = {}, doc = doc }
end

local weight = { type = "number", min = 0 }
local title = { type = "string", optional = true, doc = "Its name for readers." }
local labels = { type = "list", of = { type = "choice", values = { "food", "production", "good", "junk" } } }

---@param fields table
---@return table
local function ground_fields(fields)
  fields.title = title
  fields.color = { type = "color", optional = true, doc = "Its colour on the map." }
  fields.food = { type = "number", default = 0, doc = "Food that it adds." }
  fields.yield = { type = "number", default = 0, doc = "Food, production and gold together." }
  fields.replaces = { type = "boolean", default = false, doc = "Its food and yield replace those beneath it." }
  fields.impassable = { type = "boolean", default = false, doc = "It is worth nothing, and holds no resource." }
  fields.fertility = { type = "integer", default = 0, doc = "What it adds when regions are measured." }
  fields.fixed_fertility = { type = "integer", optional = true, doc = "The hex's whole fertility." }
  fields.worth = { type = "integer", optional = true, doc = "Towards fairness. A plot's replaces the terrain's." }
  fields.labels = { type = "list", of = labels.of, optional = true, doc = "How it counts for a start nearby." }
  fields.labels_in = by_name("region_type", labels, "Other labels, in regions of these types.")
  return fields
end

define.kind "plot" { doc = "The shape of a hex in the game view.", fields = ground_fields {} }

define.kind "terrain" { doc = "The soil or water of a hex in the game view.", fields = ground_fields {} }

define.kind "feature" { doc = "What covers a hex in the game view.", fields = ground_fields {
  on = { type = "condition", doc = "Where it may be." },
  chance = { type = "number", min = 0, max = 1, default = 0, doc = "That it covers a bare hex where it may be." },
  waters = { type = "boolean", default = false, doc = "It makes its neighbours fresh, and holds no resource." },
} }

define.kind "landscape" { doc = "How biomes look in the game view.", fields = {
  biomes = { type = "list", of = { type = "rule", of = "biome", weak = true }, doc = "Those that look so." },
  terrains = by_name("terrain", weight, "Weights."),
  features = by_name("feature", weight, "Percent of the land under each."),
} }

define.kind "region_type" { doc = "What a start's region is mostly made of.", fields = {
  counts = condition "The plots whose share is measured.",
  threshold = amount("The least share.", 0),
  needs = { type = "function", optional = true, doc = "A further test, given the shares by type and its margin." },
  priority = { type = "integer", default = 2, doc = "The highest that qualifies wins, then the widest margin." },
  draws = { type = "integer", default = 0, doc = "Regions draw their luxuries in rising order of this." },
  third_ring = { type = "integer", min = 0, default = 1, doc = "Bonuses in a start's third ring." },
  infertile = { type = "boolean", default = false, doc = "It gets the deposits of the `hills` step." },
} }

---@param what string
---@param default? integer
---@return table
local function stamp(what, default)
  local doc = "The radius that " .. what .. " stamps."
  return { type = "integer", min = 0, default = default, optional = default == nil, doc = doc }
end

define.kind "impact" { doc = "A layer that keeps things of one sort apart.", fields = {
  layer = { type = "rule", of = "layer", doc = "An integer layer from 0 to 99." },
  start = stamp("a start", 0),
  city_state = stamp("a city state", 0),
  wonder = { type = "integer", min = 0, default = 1, doc = "The radius that a wonder bans outright." },
} }

local change = { type = "record", fields = {
  on = condition "Only where this holds.",
  plot = { type = "rule", of = "plot", optional = true },
  terrain = { type = "rule", of = "terrain", optional = true },
  feature = { type = "either", optional = true, options = {
    { type = "choice", values = { "none" } }, { type = "rule", of = "feature" },
  } },
} }

local use = { type = "either", options = { weight, { type = "list", of = { type = "record", fields = {
  on = { type = "condition" }, weight = { type = "number", min = 0, default = 1 },
} } } } }

define.kind "resource" {
  doc = "Something that a hex may hold.",
  fields = {
    class = { type = "choice", values = { "strategic", "luxury", "bonus" }, doc = "Which steps place it." },
    color = { type = "color", default = "#888888", doc = "The colour of its mark." },
    title = title,
    historical = { type = "boolean", default = true, doc = "Whether towns trade it, and it arms empires." },
    letters = { type = "string", optional = true, doc = "On its mark; by default the first two of its name." },
    on = { type = "list", of = "condition", default = {}, doc = "Where it may lie, best first." },
    becomes = { type = "list", of = change, default = {}, doc = "Changes to the hex under it, made in order." },
    uses = { type = "map", of = use, default = {}, doc = "The steps that may place it, with weights or places.",
      keys = { type = "choice", values = {
        "food", "building", "production", "balance", "third_ring", "city_state", "minor", "minimum",
      } } },
    regions = by_name("region_type", weight, "Its weight as a region's luxury, or as its third-ring bonus."),
    weight = amount("A luxury's weight in the general pool.", 10),
    major = { type = "integer", min = 1, max = 200, default = 4, doc = "Units in a strategic's major deposit." },
    minor = { type = "integer", min = 1, max = 200, default = 2, doc = "Units in a strategic's minor deposit." },
    minimum = amount("A strategic's least units for each player.", 0),
    minimum_radius = { type = "list", of = { type = "integer", min = 0 }, min = 1, max = 64, default = { 1, 2 },
      doc = "What the deposits that make up the minimum stamp." },
  },
  check = function(resource)
    for name, value in pairs(resource.uses) do
      if type(value) == "number" and #resource.on == 0 then
        return "uses." .. name .. " is a weight, so `on` must say where the resource may lie"
      end
    end
  end,
}

local radius = { type = "list", of = { type = "integer", min = 0 }, min = 1, max = 64, default = { 1, 2 },
  doc = "What each one stamps: a number, the least and the most, or three or more equally likely values." }

define.kind "deposit" {
  doc = "A resource strewn over the plots of one sort.",
  fields = {
    resource = { type = "rule", of = "resource", weak = true, doc = "What is strewn." },
    on = condition "Which plots; by default all where the resource may lie.",
    frequency = { type = "number", min = 1, optional = true, doc = "One for every so many plots, rounded up." },
    radius = radius,
    impact = { type = "rule", of = "impact", optional = true, doc = "By default the one named as the class is." },
    crowd = { type = "boolean", default = true, doc = "When no plot is free, take the least impacted." },
    step = { type = "choice", values = { "rare", "major", "sea", "fish", "hills", "bonus" }, optional = true,
      doc = "When it is placed; by default `major` for a strategic, and otherwise `bonus`." },
    scale = amount("Multiplies a major deposit's units.", 1),
    share = amount "In the `sea` step: its units, as a share of those on land.",
    units = { type = "integer", min = 1, max = 200, optional = true, doc = "In place of the resource's `major`." },
    instead = { type = "list", default = {}, doc = "Other resources that take some of its places.",
      of = { type = "record", fields = {
        resource = { type = "rule", of = "resource", weak = true },
        chance = { type = "number", min = 0, max = 1 },
        radius = radius,
      } } },
  },
  check = function(deposit)
    if deposit.step == "sea" then
      if not deposit.share then return "a deposit of the `sea` step needs a `share`" end
    elseif deposit.step ~= "rare" and not deposit.frequency then
      return "`frequency` is missing"
    end
    local low, high = deposit.radius[1], deposit.radius[2]
    if #deposit.radius == 2 and (high < low or high - low >= 64) then
      return "`radius` must be { least, most }, less than 64 apart"
    end
    if deposit.resource and not deposit.on and #deposit.resource.on == 0 then
      return "neither it nor its resource has `on`, to say where it lies"
    end
  end,
}

define.kind "wonder" { doc = "A natural wonder. A world has each at most once.", fields = {
  title = title,
  weight = amount("Its odds of being drawn.", 10),
  on = { type = "condition", doc = "Where it may be." },
  neighbors = { type = "list", default = {}, doc = "How many of its six neighbours must be of each sort.",
    of = { type = "record", fields = {
      on = { type = "condition" },
      min = { type = "integer", min = 0, max = 6, default = 0 },
      max = { type = "integer", min = 0, max = 6, default = 6 },
    } } },
  mainland = { type = "boolean", optional = true, doc = "Whether it is on the largest landmass, or off it." },
  second = condition "It also covers one such neighbour.",
  becomes = { type = "list", of = change, default = {}, doc = "Changes to the hexes that it covers." },
  around = { type = "list", of = change, default = {}, doc = "Changes to its neighbours." },
} }

define.kind "yields" {
  doc = "What a hex is worth in one game. Starts are balanced in these terms.",
  fields = {
    parts = { type = "map", of = "function", doc = "Each is `function(world)`, giving an expression. They add up." },
    radius = { type = "integer", min = 1, max = 8, optional = true, doc = "What a start reaches; by default 3." },
    even = { type = "map", of = { type = "number", min = 0, max = 1 }, default = {},
      doc = "Parts that are balanced by themselves too, each up to this share of the best start's." },
  },
  check = function(yields)
    if not next(yields.parts) then return "`parts` is empty" end
    for name in pairs(yields.even) do
      if not yields.parts[name] then return ("`even` names %q, which is not one of its `parts`"):format(name) end
    end
  end,
}
