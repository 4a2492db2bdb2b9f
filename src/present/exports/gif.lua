local animation = require("map.animation")
local request = require("map.request")

define.export "gif" {
  doc = "history.gif: the history as an animation, in the picture's view and focus.",
  check = request.check,
  write = function(world, out) animation.write(world, out, "history.gif") end,
}
