-- The symbols that ship. Light falls from the upper left, as it does on the relief.

local INK, SHADE = "#33291f", "#3d3440"

local CIRCLE = "M 42 0 C 42 23 23 42 0 42 C -23 42 -42 23 -42 0 C -42 -23 -23 -42 0 -42 C 23 -42 42 -23 42 0 Z"
local PIP = "M 15 0 C 15 8 8 15 0 15 C -8 15 -15 8 -15 0 C -15 -8 -8 -15 0 -15 C 8 -15 15 -8 15 0 Z"

-- Tinted shapes with an outline.
local BADGES = {
  dot = CIRCLE,
  square = "M -36 -36 L 36 -36 36 36 -36 36 Z",
  diamond = "M 0 -48 L 44 0 0 48 -44 0 Z",
  triangle = "M 0 -46 L 46 36 -46 36 Z",
  star = "M 0 -52 L 14 -18 50 -15 23 9 31 44 0 25 -31 44 -23 9 -50 -15 -14 -18 Z",
  tower = "M -32 44 L -25 -10 -36 -20 -36 -44 -19 -44 -19 -31 -9 -31 -9 -44 9 -44 9 -31 19 -31 19 -44 36 -44 36 -20"
    .. " 25 -10 32 44 Z",
}
for name, path in pairs(BADGES) do
  define.symbol(name) { shapes = { { path = path, fill = "tint", stroke = INK, width = 8 } } }
end

define.symbol "ring" { shapes = {
  { path = CIRCLE, fill = "tint", stroke = INK, width = 9 },
  { path = PIP, fill = INK },
} }

define.symbol "house" { shapes = {
  { path = "M -33 0 L 33 0 33 38 -33 38 Z", fill = "#fbf5e4", stroke = INK, width = 7 },
  { path = "M -47 4 L -24 -36 24 -36 47 4 Z", fill = "tint", stroke = INK, width = 7 },
  { path = "M -8 38 L -8 16 8 16 8 38 Z", fill = INK },
} }

local SKYLINE = "M -50 26 Q -36 14 -27 -4 L -19 -9 -3 -42 8 -22 15 -19 Q 28 8 50 26"
define.symbol "peak" { shapes = {
  { path = SKYLINE .. " Q 0 36 -50 26 Z", fill = "tint", opacity = 0.92 },
  { path = "M -3 -42 L 8 -22 15 -19 Q 28 8 50 26 Q 28 31 6 31 L 11 16 -3 4 2 -10 -6 -22 Z", fill = SHADE,
    opacity = 0.5 },
  { path = "M -19 -9 L -16 5 -22 16", stroke = SHADE, width = 3, opacity = 0.45 },
  { path = SKYLINE, stroke = INK, width = 4.2, opacity = 0.9 },
} }

define.symbol "hill" { shapes = {
  { path = "M -46 16 Q -22 -22 -2 -20 L 4 16 Z", fill = "#fffbe8", opacity = 0.25 },
  { path = "M -2 -20 Q 22 -20 46 16 L 8 18 Q 16 -4 -2 -20 Z", fill = SHADE, opacity = 0.22 },
  { path = "M -46 16 Q -22 -22 -2 -20 Q 22 -20 46 16", stroke = INK, width = 6, opacity = 0.6 },
} }

define.symbol "tree" { shapes = {
  { path = "M 0 18 L 0 46", stroke = INK, width = 10, opacity = 0.65 },
  { path = "M -20 22 C -46 20 -44 -12 -26 -16 C -26 -52 26 -52 26 -16 C 44 -12 46 20 20 22 Z", fill = "tint",
    opacity = 0.8 },
  { path = "M 14 -39 Q 26 -32 26 -16 C 44 -12 46 20 20 22 L -14 22 Q 22 8 14 -39 Z", fill = INK, opacity = 0.3 },
} }

define.symbol "conifer" { shapes = {
  { path = "M 0 28 L 0 48", stroke = INK, width = 9, opacity = 0.65 },
  { path = "M 0 -56 L 22 -10 13 -10 33 30 -33 30 -13 -10 -22 -10 Z", fill = "tint", opacity = 0.85 },
  { path = "M 0 -56 L 22 -10 13 -10 33 30 2 30 Z", fill = INK, opacity = 0.3 },
} }

define.symbol "palm" { shapes = {
  { path = "M -6 48 Q 4 16 0 -16", stroke = INK, width = 9, opacity = 0.65 },
  { path = "M 0 -16 Q -28 -32 -44 2 M 0 -16 Q 28 -32 44 2 M 0 -16 Q -10 -46 -32 -40 M 0 -16 Q 10 -46 32 -40",
    stroke = "tint", width = 14, opacity = 0.85 },
} }

define.symbol "reeds" { shapes = {
  { path = "M -42 24 L 42 24 M 0 24 L 0 -26 M -14 24 L -26 -12 M 14 24 L 26 -12", stroke = "tint", width = 8 },
} }

define.symbol "dune" { shapes = {
  { path = "M -48 14 Q -16 8 0 -14 Q 18 8 48 14 M 0 -14 Q -2 6 12 20", stroke = "tint", width = 6 },
} }

define.symbol "ruin" { shapes = {
  { path = "M -40 38 L -40 -28 L -18 -38 L -18 24 L -8 24 L -8 -2 L 10 -12 L 10 24 L 20 24 L 20 -22 L 40 -14 L 40 38 Z",
    fill = "tint", stroke = INK, width = 7 },
} }

define.symbol "flame" { shapes = {
  { path = "M 2 -50 C 10 -26 36 -14 36 14 C 36 36 18 46 0 46 C -20 46 -36 34 -36 12 C -36 -2 -28 -14 -20 -22"
    .. " C -18 -12 -14 -8 -10 -6 C -12 -22 -8 -38 2 -50 Z", fill = "tint", stroke = INK, width = 6 },
  { path = "M 1 2 C 6 14 16 18 16 28 C 16 38 8 42 0 42 C -8 42 -16 38 -16 28 C -16 18 -4 14 1 2 Z", fill = "#ffe27a" },
} }
define.symbol "sun" { shapes = {
  { path = "M 0 -50 L 11 -27 35 -35 27 -11 50 0 27 11 35 35 11 27 0 50 -11 27 -35 35 -27 11 -50 0 -27 -11 -35 -35"
    .. " -11 -27 Z", fill = "tint", stroke = INK, width = 5 },
  { path = "M 18 0 C 18 24 -18 24 -18 0 C -18 -24 18 -24 18 0 Z", fill = "#fff0b0" },
} }
define.symbol "storm" { shapes = {
  { path = "M -30 8 C -56 8 -54 -26 -28 -22 C -24 -50 16 -52 22 -26 C 54 -32 58 8 30 8 Z",
    fill = "tint", stroke = INK, width = 5 },
  { path = "M -2 -8 L 16 -8 7 12 20 12 -12 52 -4 24 -16 24 Z", fill = "#ffe27a", stroke = INK, width = 4 },
} }
local WAVES = "M -42 -14 Q -28 -34 -14 -14 Q 0 4 14 -14 Q 28 -34 42 -14"
  .. " M -42 20 Q -28 0 -14 20 Q 0 38 14 20 Q 28 0 42 20"
define.symbol "waves" { shapes = {
  { path = WAVES, stroke = "#ffffff", width = 22 },
  { path = WAVES, stroke = "tint", width = 11 },
} }
