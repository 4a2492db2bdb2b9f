-- What an empire is, and what it announces.
local MOST = require("empires.register").MOST

define.list "empires" { doc = "Each has an id, name, title, culture, capital, cell, size, founded, parent and fell." }
define.layer "empire" {
  doc = "An id from `empires`, or 0.", type = "integer", min = 0, max = MOST, list = "empires", changes = true,
}
define.layer "_empire_counted" {
  doc = "`empire`, as the list last saw it.", type = "integer", min = 0, max = MOST, export = false,
}

define.kind "advantage" { doc = "One term of an empire's strength, and the `cause` of the wars it wins.", fields = {
  value = { type = "function", doc = "`value(empire, world)` returns a number. Fortune is from about -0.6 to 0.6." },
  each_turn = { type = "boolean", default = false, doc = "It is asked on every turn, and not only at a survey." },
} }
define.kind "grievance" { doc = "One term of an empire's unrest. Its name is the `cause` of its revolts.", fields = {
  value = { type = "function", doc = "`value(empire, world)` returns from 0 to about 1, and perhaps an event's id." },
  divides = { type = "string", optional = true, doc = "A layer of ids, along whose borders it splits the empire." },
} }

define.event "empire_founded" {
  doc = "An `empire` began at `cell`. `cause` is start, city_state, splinter or script; a splinter left `rival`.",
}
define.event "empire_split" {
  doc = "A new `empire` took `hexes`, a `share` of `rival`'s. `cause` is size, succession or a grievance.",
}
define.event "empire_great" { doc = "An `empire` took its great title. It has `hexes`, a `share` of the land." }
define.event "colony_founded" {
  doc = "An `empire` reached a new landmass at `cell`. `cause` is settlers, or invasion of `rival`.",
}
define.event "war_ended" {
  doc = "An `empire` took `hexes` from `rival`, from turn `since` on. `cause` is an advantage, and `outcome` "
    .. "peace, reversal, conquest or fall. At a peace, `apart` says that the two no longer touch.",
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
