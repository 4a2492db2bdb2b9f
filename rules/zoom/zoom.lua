-- What `wgsim zoom` adds to the land that it enlarges. The work is in lazy/, which other worlds never load.

define.tuning "zoom" {
  doc = "The detail that a zoom adds.",
  coves = ranged(0.75, 0, 10),          -- how far the coast strays
  ridges = ranged(0.9, 0, 2),           -- the share of its height by which ground rises and falls
  hills = ranged(5, 0, 30),             -- in points of height, on any land
  stream_hexes = ranged(26, 1, 1e6),    -- that drain into the head of a stream, at the usual rain
  rain_patches = ranged(0.35, 0, 2),    -- the share by which rain varies
  hamlet_spacing = ranged(3, 1, 32, "whole"),
  track_length = ranged(14, 0, 1000),   -- hexes of level land, at most
  -- What is left of each kind of event.
  ruins = {
    battle = "fort", capital_lost = "palace", empire_fell = "palace", great_disaster = "hamlet",
    town_stricken = "hamlet", faith_ended = "temple",
  },
}

define.list "zoom_tracks" { doc = "In a zoom, the `path` from each hamlet to a road, a town or another track." }
define.list "zoom_fords" { doc = "In a zoom, each `cell` where a way crosses water. Its `kind` is ford or bridge." }

define.hook "_zoomed_land" {
  on = "_zooming",
  run = function(world, zoom) require("zoom.lazy.land")(world, zoom) end,
}

define.hook "zoom_details" {
  doc = "Adds hamlets, tracks, fords and ruins.",
  on = "zoomed",
  run = function(world, zoom) require("zoom.lazy.details")(world, zoom) end,
}
