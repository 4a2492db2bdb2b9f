-- The hex crawl, and the entries of its key. The work is in hexcrawl/lazy/, which other runs never load.

define.setting "paper" {
  doc = "The size of the hex crawl's pages.", type = "choice", values = { "a4", "letter" }, default = "a4",
}

define.kind "hexcrawl_entry" {
  doc = "Part of what the hex crawl says of a hex, and shows in it.",
  ordered = true,
  fields = {
    label = { type = "string", doc = "The word before its text in the key." },
    list = { type = "string", optional = true, doc = "It is about the cells of this list's entries." },
    on = { type = "condition", optional = true, doc = "It is about these hexes. With neither, about each keyed one." },
    describe = { type = "function", doc = "`describe(world, cell, entries)` returns text, a table, or nothing." },
    keys = { type = "boolean", default = true, doc = "Whether its text is enough to put a hex in the key." },
    hidden = { type = "boolean", default = false, doc = "Whether the players' map leaves it out." },
  },
}

---@param name string of the rule, and of its function in the file
---@param file string in hexcrawl/lazy/
---@param fields table
local function entry(name, file, fields)
  function fields.describe(...) return require("hexcrawl.lazy." .. file)[name](...) end
  define.hexcrawl_entry(name)(fields)
end

---@param layer string that a removed family takes with it
---@param none any
---@return fun(world: World): Expr
local function holding(layer, none)
  return function(world) return defined("layer", layer) and world[layer]:ne(none) or world.here:lt(0) end
end

entry("land", "country", { label = "Land" })
entry("travel", "country", { label = "Travel" })
entry("town", "sites", { label = "Town", list = "towns" })
entry("capital", "sites", { label = "Capital", list = "empires" })
entry("hamlet", "sites", { label = "Hamlet", on = holding("houses", 0) })
entry("realm", "country", { label = "Realm" })
entry("wonder", "sites", { label = "Wonder", list = "wonders" })
entry("ruined_town", "past", { label = "Ruin", list = "towns", hidden = true })
entry("ruin", "past", { label = "Ruin", list = "ruins", hidden = true })
entry("crossing", "sites", { label = "Crossing", list = "zoom_fords", keys = false })
entry("resource", "sites", { label = "Resource", on = holding("resource", "none"), keys = false, hidden = true })
entry("nearby", "sites", { label = "Nearby", hidden = true })
entry("history", "past", { label = "History", list = "events", hidden = true })
entry("rumours", "past", { label = "Rumour", hidden = true })

define.export "hexcrawl" {
  doc = "hexcrawl.pdf, hexcrawl_players.pdf and hexcrawl.md: numbered hexes to print, and their key.",
  _pdf = true,
  check = function(world) require("hexcrawl.lazy.sheets").check(world) end,
  write = function(world, out) require("hexcrawl.lazy.book")(world, out) end,
}
