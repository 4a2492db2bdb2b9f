-- The colours of territories. An empire chooses its place here, and not in the tuning `map_territories`: that exists
-- only when a picture is drawn, and a world must not depend on its exports.
return {
  0xe03c48, 0xf2c618, 0x9560dc, 0x12a496, 0xf5821f, 0xf584c4, 0x9ccf2e, 0x3f86f2, 0x96522a, 0x4fd2f0,
  0xa01c58, 0x2c9c34, 0xf9a88a, 0x2f3c9c, 0x86861c, 0x86e8b0, 0xc23cc0, 0xa6bdfa, 0x1a5e42,
}
