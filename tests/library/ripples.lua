-- luacheck: std +rules
define.layer "level" { type = "number" }
define.layer "tide" { names = { "low", "high" } }
define.list "buoys" {}

define.system "ripple" {
  run = function(world)
    while world.state.stuck do world.state.turn = world.turn end
    world.level = world.level:disk_sum(1) / 7.1 + random("drop") * (world.turn / 3) ^ 0.3
  end,
}
