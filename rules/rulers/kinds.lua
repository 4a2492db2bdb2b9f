-- What a ruler is, and what it announces.

define.list "rulers" {
  doc = "Those who reign, and who have reigned.", recorded = true,
  most = function() return tuning.rulers.most_listed end,
  importance = function(ruler) return ruler.ended end,
  fields = {
    name = "string", title = { type = "string", doc = "The name, and after the reign any epithet." },
    empire = { list = "empires", required = true }, traits = "table", began = "integer", ended = "integer",
    dynasty = { type = "string", name_of = function(ruler, world) return world.rulers[ruler._founder] end },
    fate = { type = "string", doc = "How the reign ended: death, election, no_heir, overthrow or fall." },
    epithet = "rule", born = "integer", sex = { type = "string", doc = "female or male." },
    parent = { list = "rulers" },
    _founder = { list = "rulers", doc = "The first of its dynasty." },
  },
}
patch.list "empires" { fields = { _ruler = { list = "rulers" } } }

define.kind "trait" { doc = "Part of a ruler's character.", fields = {
  title = { type = "string", optional = true, doc = "The adjective that the chronicle uses, if not its name." },
  strength = { type = "number", default = 0, doc = "What it adds to the empire's strength." },
  boldness = { type = "number", min = 0, max = 2, default = 1, doc = "Times the chance that the ruler seeks a war." },
  weight = { type = "number", min = 0, default = 1, doc = "How often a ruler has it." },
} }

define.kind "epithet" { doc = "What a ruler may be called afterwards: the last one that is earned.", fields = {
  earned = { type = "function", doc = "`earned(reign)`, which has years, growth, fate and counts of events by kind." },
  words = { type = "list", of = "string", min = 1, doc = "One is drawn, and follows the name." },
} }

define.tuning "rulers" {
  doc = "How rulers come and go. At 0, `strength`, `no_heir`, `disputes` and `overthrow` have no effect.",
  shortest_reign = ranged(1, 1, 10000, "whole"), longest_reign = ranged(75, 1, 10000, "whole"), -- for a lifespan of 70
  women = ranged(0.3, 0, 1),         -- the share of rulers
  accidents = ranged(0.012, 0, 1),   -- the chance of an early death in a year
  early_accidents = ranged(0.07, 0, 1), -- and the added chance of one in a reign's first two years
  second_trait = ranged(0.4, 0, 1),  -- the chance of one
  namesakes = ranged(0.45, 0, 1),    -- the chance that an heir has the name of a forebear
  most_listed = ranged(6000, 1, 1e7, "whole"), -- beyond this, the older half of the past ones are forgotten
  strength = ranged(1, 0, 100),      -- times the strength of a ruler's traits
  no_heir = ranged(0.08, 0, 1),      -- the chance that a dynasty ends with a ruler
  disputes = ranged(0.9, 0, 100),    -- times an empire's share of the land: the chance that a succession splits it
  overthrow = ranged(0.3, 0, 1),     -- the chance that a revolt or a lost capital costs a ruler the throne
}

define.event "reign_ended" {
  doc = "A `ruler` of an `empire` gave way to an `heir`, having reigned `since` a turn. `cause` is death, election, "
    .. "no_heir or overthrow. Only after a death is the heir of the same dynasty, as its `kin`: child, sibling or "
    .. "cousin.",
}
