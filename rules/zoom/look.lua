-- Tracks and fords.
define.line "zoom_tracks" {
  views = { "terrain", "empires", "faiths" }, list = "zoom_tracks", color = "#6b4526", width = 1.2, opacity = 0.7,
  dashes = { 3, 4 }, legend = "Track",
}
