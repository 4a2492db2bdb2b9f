local picture = require("map.picture")

define.export "png" {
  doc = "map.png: a picture of the world, in the view that the setting `view` names.",
  default = true,
  write = function(world, out) picture.write(world, out, "map.png") end,
}
