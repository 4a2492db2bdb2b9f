define.export "save" {
  doc = "world.wgs: the whole world and its mods, for wgsim resume.",
  default = true,
  early = true,
  write = function(_, out) out:save("world.wgs") end,
}
