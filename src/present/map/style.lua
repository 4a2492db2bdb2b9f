-- The picture's inks and measures. Lengths are pixels in a picture of size 2560, unless they say otherwise.

define.tuning "map_sheet" {
  doc = "The paper, frame, title and legend round the map.",
  paper = "#f1e8d2", ink = "#33291f", faint_ink = "#75654e",
  key_water = "#4d83a0", -- behind a pale line in the legend
  margin = 44, smallest_framed = 800,
  title_width = 600, title_size = 74,
  legend_text = 23, legend_row = 29, legend_column = 310, legend_rows = 6,
}

define.tuning "map_ground" {
  doc = "Hill shading, coasts and rivers. Coast and river widths grow somewhat with the hexes.",
  light_per_height = 0.0085, most_light = 0.2, most_shade = 0.3,
  grain = { { 20, 0.035 }, { 35, 0.07 }, { 50, 0.2 }, { 70, 0.36 } }, -- by height
  land_mottle = 0.022, water_mottle = 0.009, -- how much each hex's brightness varies at random
  coast = "#2f4048", coast_width = 1.5,
  surf = "#e4f4ee",
  surf_opacity = { -- by distance from the coast: a glow, with three ripples in it
    { 0, 0.62 }, { 4, 0.4 }, { 5.5, 0.3 }, { 6.5, 0.52 }, { 7.7, 0.25 }, { 12, 0.18 }, { 13, 0.35 }, { 14.2, 0.14 },
    { 20.5, 0.08 }, { 21.5, 0.2 }, { 22.7, 0.06 }, { 34, 0 },
  },
  river = "#2f74a8",
  river_width = { -- by flux
    { 0, 0.35 }, { 10, 0.7 }, { 20, 1.4 }, { 30, 1.8 }, { 100, 3 }, { 300, 4.4 }, { 1000, 5.8 }, { 4000, 7 },
  },
  source_flux = 20, -- the least river that is drawn is at most as wide as this flux
  river_length = 19000, river_hexes = 1500, -- where rivers pass both of these, only the greatest are drawn
  graticule = "#ffffff", graticule_opacity = 0.13,
}

local palette = {}
---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
for place, color in ipairs(require "rules.common.palette") do palette[place] = ("#%06x"):format(color) end

define.tuning "map_territories" {
  doc = "Tints and borders.",
  palette = palette,
  opacity = { { 0, 0.82 }, { 3, 0.74 }, { 4.5, 0.52 }, { 14, 0.35 }, { 26, 0.29 } }, -- by distance from the border
  border = "#3a2c28", border_width = 1.3, border_opacity = 0.85,
  legend_entries = 12,
  neighbors = 0.45, -- on a map of one territory, the others' tint is this strong
}

define.tuning "map_labels" {
  doc = "Lettering on the map.",
  ink = "#2a2018", halo = "#faf4e4", water_ink = "#e9f3f2",
  smallest = 16, largest = 58, mark = 19,
  territories = 120, seas = 6, marks = 56, -- the most that are named; the last is for marks with a rank
}
