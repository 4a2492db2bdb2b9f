-- What the chronicle is made of.

---@param doc string
---@return table
local function texts(doc)
  return { type = "list", of = "string", min = 1, doc = doc }
end

local SPARED = 0.1 -- of the most: the latest entries, which later ones may yet follow from

define.list "events" {
  doc = "What the tales recorded, in turn order.", recorded = true,
  most = function() return tuning.chronicle.most_recorded end,
  importance = function(event, world)
    local is_old = event.id <= #world.events - tuning.chronicle.most_recorded * SPARED
    return is_old and event.turn > 0 and (event.weight or 0) or nil
  end,
  fields = {
    turn = { type = "integer", required = true }, kind = "string", cell = "cell", text = "string", cause = "string",
    actors = { type = "table", list = "empires", doc = "Its empire and rival." }, weight = "number",
    because = { list = "events", doc = "The earlier entry that it follows from." },
    town = { list = "towns" }, ruler = { list = "rulers" }, faith = { list = "faiths" },
    war = { list = "wars" }, treaty = { list = "treaties" },
    _marked = "string", _wording = "string", _lower = "boolean", _war = "table",
  },
}

define.kind "tale" { doc = "How an event is told. Of those that fit an event, the last defined tells it.", fields = {
  on = {
    type = "list", of = { type = "rule", of = "event", weak = true }, optional = true,
    doc = "The events that it tells. By default, the one of its own name.",
  },
  when = {
    type = "either", options = { "function", "table" }, optional = true,
    doc = "The values that the event's fields must have, or `when(event, world)`.",
  },
  wording = texts("Sentences, used in turn. `{name}` is filled in, and one of `[this|that]` is drawn."),
  weight = {
    type = "either", options = { "number", "function" }, default = 50,
    doc = "How much it matters, or `weight(event, world)`. At 0 it is not recorded; about 20 is worth telling.",
  },
  recalled = { type = "string", optional = true, doc = "How a later event that follows from it names it." },
  details = { type = "function", optional = true, doc = "`details(event, world)` returns more names to fill in." },
} }

define.kind "locale" { doc = "Words for a kind of country. The last defined that fits a hex is used.", fields = {
  on = { type = "condition", weak = true, doc = "Its hexes." },
  wording = texts("Phrases for `{where}`, with `{north}`, `{northern}` and `{locals}`."),
} }

define.kind "era" { doc = "A theme for a chapter of the chronicle.", fields = {
  score = { type = "function", doc = "`score(era, world)`: the highest names the era. About 50 is a strong claim." },
  about = { type = "choice", values = { "leader", "riser", "loser" }, optional = true, doc = "Whose story it tells." },
  titles = texts("Headings."),
  openings = texts("First sentences."),
} }

define.tuning "chronicle" {
  doc = "How much is told.",
  shortest_era = 70, longest_era = 120, -- between these, an era ends when another empire takes the lead
  events_per_era = 12,                  -- besides the foundings and falls of those who appear in them
  most_events = 300,                    -- in all; a long history tells fewer in each era,
  least_per_era = 3,                    -- but no fewer than this
  most_eras = ranged(12, 1, 1e6, "whole"), -- a longer history has longer chapters
  most_recorded = ranged(20000, 100, 4e6, "whole"), -- entries of `events`; beyond this, the lighter half are forgotten
  least_weight = 8,                     -- of an event that is told for its own sake
  sameness = 0.8,                       -- each event told multiplies the weight of the others of its kind by this
  least_disaster = 3,                   -- hexes of one disaster,
  disaster_radius = 3,                  -- within this many steps of one place, to count as great
  disaster_memory = 300,                -- turns in which the record that it must beat fades by half
}
