-- A mod that uses every part of a save, and shows each in world.json.
-- luacheck: read globals define rules

define.kind "relic" {}
define.relic "cup" {}
define.relic "crown" {}
define.setting "luck" { type = "integer", default = function(world) return world.columns end }
define.layer "relic" { of = "relic", optional = true, changes = true }
define.layer "wear" { type = "number", changes = true }
define.layer "mood" { names = { "calm", "wild" } }
define.list "finds" {}
define.event "omen" {}

define.stage "keepsakes" { run = function(world)
  world.state.keepsakes = { whole = 1, float = 1.0, bytes = "\0\255", by_rule = { [rules.relic.cup] = 7 }, omens = {} }
  for order, turn in ipairs { 45, 7, 45, 23 } do world:schedule(turn, "omen", { order = order }) end
  world:note("Keepsakes lie about.")
end }

define.system "keepsakes" { every = 3, run = function(world, rng)
  local kept, cell = world.state.keepsakes, rng:integer(0, world.cell_count - 1)
  if kept.last then kept.last.followed_on = world.turn end
  kept.last = world.finds:add { cell = cell, relic = rng:pick(rules.relic) }
  kept.whole, kept.float = kept.whole + kept.by_rule[rules.relic.cup], kept.float + 1
  world.relic[cell], world.mood[cell] = kept.last.relic, "wild"
  world.wear[cell] = rng:number()
end }

define.hook "omens" { on = "omen", run = function(world, event, rng)
  table.insert(world.state.keepsakes.omens, { event.turn, event.order, rng:integer(1, 1000) })
end }

define.hook "last_find" { on = "finished", run = function(world, _, rng)
  world.finds:add { cell = rng:integer(0, world.cell_count - 1), final = true }
end }

define.json_key "keepsakes" { value = function(world)
  local kept = world.state.keepsakes
  return { tostring(kept.whole), tostring(kept.float), { kept.bytes:byte(1, -1) }, kept.omens }
end }
