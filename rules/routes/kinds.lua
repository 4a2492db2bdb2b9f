-- What a route is, and what it announces.

define.list "routes" {
  doc = "The roads and sea lanes, with those that have closed.", recorded = true,
  most = function() return tuning.routes.most_listed end,
  importance = function(route) return route.closed end,
  fields = {
    kind = { type = "string", doc = "road or sea." }, name = { type = "string", doc = "From an imported map." },
    from = { list = "towns", required = true }, to = { list = "towns", required = true },
    path = { type = "table", required = true, doc = "Its cells." },
    goods = { type = "table", required = true, doc = "The resources that only one of the two towns has." },
    trade = { type = "number", within = 0.25 }, opened = "integer", closed = "integer",
    blocked = { type = "integer", doc = "The turn since which war has stopped its trade." },
  },
}
patch.list "towns" { fields = {
  goods = { type = "table", doc = "The resources around it, once it has had a route." },
  trade = { type = "number", recorded = false, doc = "Of all its routes." },
} }
define.layer "traffic" {
  doc = "How many open routes pass: roads on land, sea lanes on water.",
  type = "integer", min = 0, max = 255, changes = true, export = false,
}
define.layer "trade" {
  doc = "The trade of all the routes of the town in the hex.",
  zoom = "point", type = "number", changes = true, export = false,
}

define.tuning "routes" {
  doc = "Where roads and sea lanes go, and what they carry.",
  people_per_route = ranged(5000, 1, 1e9), -- a town seeks one route, and another each time it doubles from this size
  surveys = ranged(0.08, 0, 1),            -- the share of the towns that may seek one in seven turns
  patience = ranged(20, 0, 1e6),           -- turns before a town that found none tries again
  road_range = ranged(14, 0, 1000),        -- steps between the two towns, at most. Like the spacing of towns,
  sea_range = ranged(32, 0, 1000),         -- both grow on a large map
  detour = ranged(1.8, 1, 100),            -- a way may cost this many times a straight one over plain land or sea

  -- The cost of a hex, where one that a route already crosses costs 1.
  land = ranged(3, 1, 1000), sea = ranged(2, 1, 1000),
  slope = { { 35, 0 }, { 55, 2 }, { 70, 9 }, { 100, 30 } }, -- added by height
  bridge = ranged(3, 0, 1000),     -- added for a river
  waste = ranged(2, 0, 1000),      -- added for a tile where villages dwindle
  open_sea = ranged(0.5, 0, 1000), -- added for each step from the coast, up to four

  -- Trade is 1 where the smaller town has `people_per_route`, and doubles when that grows fourfold.
  goods = ranged(0.2, 0, 1000),    -- the share that each resource adds which only one of the two has
  hinterland = ranged(2, 0, 10, "whole"), -- a town has the resources within this many steps
  by_sea = ranged(1.5, 0, 1000),   -- times this on a sea lane
  blockade = ranged(1, 0, 1),      -- the share that is lost while the towns' empires are at war
  most_listed = ranged(3000, 1, 1e7, "whole"), -- beyond this, the older half of the closed are forgotten
}

define.event "route_opened" { doc = "A `route` joined a `town` to an `other`, `by` road or sea, to carry `goods`." }
define.event "route_blocked" { doc = "War between `empire` and `rival` stopped the trade of a `route`." }
define.event "route_closed" { doc = "A `route` fell out of use. `cause` is ruin, or land if the coast moved." }
