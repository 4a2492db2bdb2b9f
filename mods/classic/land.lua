-- Biomes from plain Perlin noise, whatever the latitude.
patch.setting "climate" { default = "noise" }
