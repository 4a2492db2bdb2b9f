-- What a faith is, and what it announces.

local MOST_LISTED = 300

define.list "faiths" {
  doc = "The faiths, with those that are lost.", recorded = true,
  most = function() return MOST_LISTED end,
  importance = function(faith) return faith.ended end,
  fields = {
    name = { type = "string", doc = "Of its prophet." }, title = "string",
    cell = { type = "cell", required = true, doc = "Where it began." },
    founded = { type = "integer", required = true }, ended = "integer",
    parent = { list = "faiths", doc = "The faith that it broke from." },
    zeal = { type = "number", recorded = false }, towns = { type = "number", doc = "How many hold it." },
    peak = { type = "number", required = true, doc = "The most towns that it has had." },
  },
}
if defined("list", "empires") then
  patch.list "empires" { fields = { _faith = { list = "faiths", doc = "Of its court." } } }
end
define.layer "faith" {
  doc = "An id from `faiths`, or 0.", type = "integer", min = 0, max = 255, list = "faiths", changes = true,
}

define.tuning "faiths" {
  doc = "How faiths begin, spread and divide. Chances are for each seventh turn.",
  titles = {
    "Way of {name}", "Faith of {name}", "Cult of {name}", "Church of {name}", "Law of {name}", "Light of {name}",
  },
  usual_number = ranged(7, 0, 200),    -- new ones are rarer when there are more than this
  founding = ranged(0.25, 0, 1),       -- that one begins, while there is none
  after_catastrophe = ranged(0.12, 0, 1), -- likewise, in a town where a famine or plague has just ended
  schism = ranged(0.5, 0, 100),        -- times the square of a faith's share of the towns: that it divides
  first_zeal = ranged(4, 1, 100),      -- it multiplies a faith's chances, and falls towards 1
  zeal_turns = ranged(70, 1, 1e6),     -- in which half of the fall is done
  reach = ranged(3.5, 1, 30),          -- a town's people live within this many steps, or more on a large map

  -- That a town takes another faith. At 0, each has no effect.
  neighbors = ranged(0.07, 0, 1),      -- from the country around it
  routes = ranged(0.05, 0, 1),         -- from the far end of a route
  court = ranged(0.06, 0, 1),          -- from the court of its empire
  faithless = ranged(8, 0, 1000),      -- a town with none is this many times as ready

  unrest = ranged(0.5, 0, 100),        -- of an empire whose towns all have another faith than its court
}

define.event "faith_founded" {
  doc = "A `faith` began in a `town`. `cause` is vision, catastrophe, or schism from a `parent`.",
}
define.event "empire_converted" { doc = "The court of an `empire` took a `faith`, perhaps in place of a `former`." }
define.event "faith_ended" { doc = "A `faith`, which had lasted `since` a turn, lost its last town." }
