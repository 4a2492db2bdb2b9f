-- What wars and treaties are made of, and what they announce.

define.list "wars" {
  doc = "The wars, with those that are over.", recorded = true,
  most = function() return tuning.wars.most_listed end,
  importance = function(war) return war.ended end,
  fields = {
    name = "string", motive = { type = "string", doc = "The name of a `war_motive`, or script." },
    attackers = { type = "table", list = "empires", required = true, doc = "All who fought, the leader first." },
    defenders = { type = "table", list = "empires", required = true },
    began = { type = "integer", required = true }, ended = "integer",
    cell = { type = "cell", doc = "Where it began." }, goal = { list = "provinces", doc = "What it is fought for." },
    outcome = {
      type = "string",
      doc = "victory or defeat for the attackers; draw; conquest or fall of a leader; lapsed if one is outside a zoom.",
    },
    winner = { list = "empires" }, treaty = { list = "treaties", doc = "Its peace." },
  },
}
define.list "treaties" {
  doc = "The treaties, with those that have ended.", recorded = true,
  most = function() return tuning.wars.most_listed end,
  importance = function(treaty) return treaty.ended end,
  fields = {
    kind = { type = "string", required = true, doc = "The name of a `treaty_kind`." }, name = "string",
    parties = { type = "table", list = "empires", required = true, doc = "Two: first the lord, or the gainer." },
    signed = { type = "integer", required = true }, ended = "integer", cell = "cell",
    war = { list = "wars", doc = "That it ended." },
    terms = { type = "table", doc = "Of a peace: the names of its `peace_term` rules." },
    provinces = { type = "table", list = "provinces", doc = "Those that it cedes." },
  },
}

define.kind "war_motive" { doc = "A reason for war.", fields = {
  holds = {
    type = "function", optional = true,
    doc = "`holds(attacker, defender, province, world)` says if it is true of a province that the defender has a part "
      .. "of. It may return a table of more fields for the event. Without it, no ruler chooses this motive.",
  },
  chance = { type = "number", min = 0, max = 1, default = 0.5, doc = "That a ruler acts on it, where it is true." },
  names = {
    type = "list", of = "string", min = 1, default = { "{province} War" },
    doc = "Each war draws one. It may have one of {province}, {attacker} and {defender}.",
  },
} }
define.kind "peace_term" { doc = "What the loser of a war may have to accept.", ordered = true, fields = {
  applies = { type = "function", doc = "`applies(peace, world, rng)`. The peace has war, winner, loser and score." },
  impose = { type = "function", doc = "`impose(peace, world)` is called once the war is over." },
} }
define.kind "treaty_kind" { doc = "A kind of treaty.", fields = {
  years = { type = "list", of = "integer", min = 2, max = 2, optional = true, doc = "The least and the most." },
  binds = { type = "boolean", default = true, doc = "Whether it keeps the parties from choosing war on each other." },
} }

define.tuning "wars" {
  doc = "How wars begin and end. Chances are for a year, and hexes are those of the default map.",
  fight_factor = ranged(9, 0, 1000),     -- times the chance of a fight, on a front
  quarrels = ranged(0.055, 0, 1),        -- that a realm of one province looks for a war; more for a larger one
  misjudgement = ranged(0.3, 0, 10),     -- of its own strength, either way
  most_wars = ranged(2, 1, 100, "whole"), -- that a ruler chooses to lead at once
  weariness = ranged(0.007, 0, 1),       -- times its years: that a war ends
  decisive = ranged(28, 1, 1e6),         -- hexes won, from which a war may end at any time
  decision = ranged(0.35, 0, 1),         -- that it then does
  death = ranged(0.4, 0, 1),             -- that a war ends with the reign of a leader's ruler
  least_score = ranged(2, 0, 1e6),       -- hexes won, below which it is a draw
  hexes_per_province = ranged(13, 1, 1e6), -- won, for each province that is ceded
  least_held = ranged(4, 1, 1e6),        -- hexes of a province, that the winner must hold to be ceded it
  landing = ranged(0.5, 0, 1),           -- that the stronger side of a war over the sea lands
  alliances = ranged(0.025, 0, 1),       -- that a realm looks for an ally
  most_allies = ranged(2, 0, 100, "whole"),
  defends = ranged(0.7, 0, 1), follows = ranged(0.25, 0, 1), -- that an ally joins a defence, and an attack
  coalition = ranged(0.3, 0, 10),        -- the most that the others on its side add to an empire's strength
  tribute = ranged(0.1, 0, 10),          -- the strength that tribute moves from one realm to another
  marriages = ranged(0.3, 0, 1),         -- that a new monarch marries into a neighbour's house
  unions = ranged(0.4, 0, 1),            -- that a larger realm inherits one whose line has ended, if they are so joined
  risings = ranged(0.25, 0, 1),          -- that a vassal rises, once it is the stronger
  annexation = ranged(0.04, 0, 1),       -- that a lord takes one over; both of these are for five years
  protection = ranged(0.4, 0, 1),        -- that a petty realm joins a great neighbour that has its eye on it
  suppression = ranged(0.5, 0, 1),       -- that an empire makes war on those who break from it
  most_listed = ranged(3000, 1, 1e7, "whole"), -- of wars, and of treaties; beyond this, the older half are forgotten
}

define.event "war_declared" {
  doc = "An `empire` began a `war` on a `rival`, for a `province`. `cause` is its motive.",
}
define.event "war_joined" {
  doc = "An `empire` joined a `war` against a `rival`, for an `ally`. `cause` is a treaty's kind.",
}
define.event "battle" {
  doc = "An `empire` beat a `rival` at a `place`, in a `war`. `cause` is first for the first, town for the fall of "
    .. "one, turn if the front turned, or landing.",
}
define.event "treaty_signed" {
  doc = "An `empire` and a `rival` signed a `treaty` of the kind `cause`. It may have a `reason`, and a `threat`.",
}
define.event "treaty_ended" {
  doc = "The `treaty` of an `empire` and a `rival` ended. `cause` is time, war, fall or script.",
}
