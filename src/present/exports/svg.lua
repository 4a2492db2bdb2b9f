local picture = require("map.picture")
local request = require("map.request")

define.export "svg" {
  doc = "map.svg: the picture as named groups of shapes and text, for printing or editing.",
  check = request.check,
  write = function(world, out)
    picture.write(world, out, "map.svg")
    out:note("curved names are set straight, and hexes drawn as shapes have no grain")
  end,
}
