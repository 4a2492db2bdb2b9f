local picture = require("map.picture")
local request = require("map.request")

define.export "png" {
  doc = "map.png: a picture of the world, in the view that the setting `view` names.",
  default = true,
  check = request.check,
  write = function(world, out) picture.write(world, out, "map.png") end,
}
