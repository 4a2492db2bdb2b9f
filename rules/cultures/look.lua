define.view "cultures" { title = "Cultures", before = "height", territories = { layer = "culture", list = "cultures" } }

define.mark "homelands" {
  views = "cultures", list = "cultures", symbol = "ring", size = 0.62, min_pixels = 11, legend = "Homeland",
}
