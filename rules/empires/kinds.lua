-- What an empire is, and what it announces.
local MOST = require("empires.register").MOST

define.list "empires" { doc = "Each has an id, name, title, culture, capital, cell, size, founded, parent and fell." }
define.layer "empire" {
  doc = "An id from `empires`, or 0.", type = "integer", min = 0, max = MOST, list = "empires", changes = true,
}
define.layer "_empire_counted" {
  doc = "`empire`, as the list last saw it.", type = "integer", min = 0, max = MOST, export = false,
}

define.event "empire_founded" {
  doc = "An `empire` began at `cell`. `cause` is start, city_state, splinter or script; a splinter left `rival`.",
}
define.event "empire_split" {
  doc = "A new `empire` took `hexes`, a `share` of `rival`'s. `cause` is culture or size.",
}
define.event "empire_great" { doc = "An `empire` took its great title. It has `hexes`, a `share` of the land." }
define.event "colony_founded" {
  doc = "An `empire` reached a new landmass at `cell`. `cause` is settlers, or invasion of `rival`.",
}
define.event "war_ended" {
  doc = "An `empire` took `hexes` from `rival`, from turn `since` on. `cause` is fortune, houses or deposits, and "
    .. "`outcome` peace, reversal, conquest or fall.",
}
define.event "capital_lost" {
  doc = "An `empire` lost its capital `city` to `rival`, and moved. `cause` is war, split, splinter or script.",
}
define.event "empire_fell" { doc = "An `empire` lost its last hex, `cell`, to `rival`. `cause` is war or script." }
define.event "empire_restored" { doc = "A script gave land to an `empire` that had fallen." }

define.tuning "empire_titles" {
  doc = "For empires that take none from a culture type.",
  plain = "Kingdom of {name}", great = "{name} Empire", city_state = "Free City of {name}",
}
