-- The kinds of rule that say what a picture of the world shows.

local checks = require("map.checks")

local VIEWS = { type = "list", of = { type = "rule", of = "view", weak = true }, optional = true,
  doc = "Where it shows; every view if left out." }
local INK = { type = "either", options = { { type = "choice", values = { "tint" } }, "color" }, optional = true }

define.kind "view" {
  doc = "One way to draw the world, picked by the setting `view`.",
  ordered = true,
  fields = {
    title = { type = "string", doc = "Printed under the world's name." },
    like = { type = "rule", of = "view", weak = true, optional = true, doc = "Adds all that shows in that view." },
    territories = { type = "record", optional = true, doc = "Areas to tint, outline and name.", fields = {
      layer = { type = "string", doc = "A layer of ids." },
      list = { type = "string", doc = "The list that the ids point into." },
      legend = { type = "string", optional = true, doc = "Their heading in the legend, if not the title." },
      tint = { type = "boolean", default = true, doc = "If false, they have no colours, and no legend." },
      parts = { type = "string", optional = true, doc = "A layer of ids to outline thinly, in place of their names." },
    } },
    relief = { type = "number", min = 0, max = 10, default = 1, doc = "The strength of hill shading." },
    blend = { type = "number", min = 0, max = 1, default = 0.45, doc = "How far hexes' colours melt together." },
  },
  check = checks.view,
}

define.kind "paint" {
  doc = "A coat of colour on the hexes of some views.",
  ordered = true,
  fields = {
    views = VIEWS,
    on = { type = "condition", optional = true, doc = "The hexes to paint; all if left out." },
    color = { type = "color", optional = true, doc = "One colour for them all." },
    list = { type = "string", optional = true, doc = "Paints only the land that its standing entries name." },
    ids = { type = "string", optional = true, doc = "The field of those that holds an id, or an array of ids." },
    layer = { type = "string", optional = true, doc = "The layer that picks the colour." },
    colors = { type = "map", keys = "string", of = "color", optional = true, doc = "Colours by the layer's names." },
    ramp = { type = "table", optional = true, doc = "{ { value, color }, ... } in rising order." },
    opacity = { type = "number", min = 0, max = 1, default = 1, doc = "How much it hides the paint below." },
    legend = { type = "string", optional = true, doc = "Its heading in the legend." },
  },
  check = checks.paint,
}

define.kind "line" {
  doc = "Draws the paths of a list's entries in some views.",
  ordered = true,
  fields = {
    views = VIEWS,
    list = { type = "string", doc = "Each entry is drawn, unless it has `closed`." },
    path = { type = "either", options = { "string", "function" }, default = "path",
      doc = "The entries' field that lists the cells; or `path(entry, world)` returns them." },
    color = { type = "color", default = "#6b4526" },
    width = { type = "number", min = 0, max = 100, default = 2, doc = "Pixels, in a picture of size 2560." },
    opacity = { type = "number", min = 0, max = 1, default = 1 },
    dashes = { type = "list", of = { type = "number", min = 0, max = 1000 }, min = 2, max = 2, optional = true,
      doc = "The length of a dash and of a gap, in such pixels." },
    legend = { type = "string", optional = true, doc = "Its caption in the legend." },
    style = { type = "function", optional = true, doc = "Varies the line for an entry." },
  },
  check = checks.line,
}

define.kind "label" {
  doc = "Letters the entries of a list along their hexes, largest first, as room allows.",
  ordered = true,
  fields = {
    views = VIEWS,
    list = { type = "string", doc = "An entry is lettered with its `title`, or else its `name`." },
    layer = { type = "string", doc = "A layer of that list's ids." },
    kind = { type = "string", optional = true, doc = "Only the entries whose `kind` is this." },
    fit = { type = "choice", values = { "inside", "axis", "beside", "course" }, default = "axis",
      doc = "In its widest part that no territory holds, across its length, next to it, or along its course." },
    along = { type = "string", optional = true, doc = "For a course: the layer of cells that it follows." },
    on = { type = "condition", optional = true, doc = "The hexes that the name may lie on." },
    most = { type = "integer", min = 0, optional = true, doc = "On a whole map; else `seas` in `map_labels`." },
    smallest = { type = "number", min = 1, max = 500, default = 18, doc = "Pixels, in a picture of size 2560." },
    largest = { type = "number", min = 1, max = 500, default = 30 },
    color = { type = "color", default = "#2a2018" },
    halo = { type = "color", optional = true },
    opacity = { type = "number", min = 0, max = 1, default = 1 },
    spacing = { type = "number", min = 0, max = 2, default = 0, doc = "Between letters, in ems." },
    italic = { type = "boolean", default = false },
    capitals = { type = "boolean", default = false },
  },
  check = checks.label,
}

define.kind "symbol" {
  doc = "A small drawing in a box from -50 to 50.",
  fields = {
    shapes = { type = "list", min = 1, doc = "Drawn in order.", of = { type = "record", fields = {
      path = { type = "string", doc = "SVG path data with the commands M, L, Q, C and Z." },
      fill = INK,
      stroke = INK,
      width = { type = "number", min = 0, max = 100, default = 6, doc = "Of the stroke." },
      opacity = { type = "number", min = 0, max = 1, default = 1 },
    } } },
  },
  check = checks.symbol,
}

define.kind "mark" {
  doc = "Symbols and names on some hexes of some views.",
  ordered = true,
  fields = {
    views = VIEWS,
    list = { type = "string", optional = true, doc = "Marks the cell of each entry of this list." },
    on = { type = "condition", optional = true, doc = "The hexes to mark." },
    layer = { type = "string", optional = true, doc = "The layer whose value is handed to `style`." },
    symbol = { type = "rule", of = "symbol", optional = true, doc = "What to draw; a dot if left out." },
    color = { type = "color", default = "#f6efdc", doc = "For the symbol's tinted parts." },
    size = { type = "number", min = 0, max = 20, default = 1, doc = "In hex widths." },
    legend = { type = "string", optional = true, doc = "Its caption in the legend." },
    style = { type = "function", optional = true, doc = "Varies the mark for a list's entry or a layer's value." },
    scatter = { type = "number", min = 0, max = 10, optional = true, doc = "Strews this many to a hex, as scenery." },
    lingers = { type = "integer", min = 0, optional = true, doc = "The turns for which an ended entry shows." },
    min_pixels = { type = "number", min = 1, max = 200, optional = true, doc = "The size that it never goes below." },
  },
  check = checks.mark,
}
