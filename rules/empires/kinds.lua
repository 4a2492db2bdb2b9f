-- What an empire is, and what it announces.

define.list "empires" {
  doc = "The realms, with those that have fallen.", recorded = true,
  most = function() return tuning.empires.most_listed end,
  importance = function(empire, world) return empire.fell and empire.fell < world.turn and empire.fell or nil end,
  fields = {
    name = "string", title = "string", city_state = "boolean", government = "rule",
    passive = { type = "boolean", doc = "A player's: it starts no war, treaty or advance of its own." },
    cell = { type = "cell", doc = "Of its capital." },
    capital = {
      type = "string", doc = "The name of its capital.",
      name_of = function(empire, world)
        return defined("family", "towns") and empire.cell and not empire.beyond and world.towns[world.town[empire.cell]]
          or nil
      end,
    },
    culture = { list = "cultures" }, parent = { list = "empires", doc = "The empire that it broke from." },
    founded = "integer", fell = "integer", great = { type = "integer", doc = "The turn when it took its great title." },
    size = { type = "number", recorded = false, counts = "empire", doc = "Its hexes." },
    peak = { type = "number", doc = "The most hexes that it has had." },
    strength = { type = "number", recorded = false }, houses = { type = "number", recorded = false },
    deposits = { type = "number", recorded = false },
    foreign = { type = "number", recorded = false, doc = "The share of its hexes where another people lives." },
    _exiled = { type = "boolean", doc = "It has lost its capital, and has not moved it." },
    _swatch = { type = "integer", doc = "Its place in the map's palette, unless it has a `color`." },
    _magnitude = { type = "integer", doc = "Its share of the map, as a power of two, at the last survey." },
  },
}
define.layer "empire" {
  doc = "An id from `empires`, or 0.", type = "integer", min = 0, max = 65535, list = "empires", changes = true,
}
define.layer "_empire_counted" {
  doc = "`empire`, as the list last saw it.", type = "integer", min = 0, max = 65535, list = "empires", changes = true,
  export = false,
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
    .. "peace, conquest or fall. It has the `war`; or without that family, `outcome` may be reversal, and `apart` says "
    .. "that the two no longer touch.",
}
define.event "land_taken" { doc = "An `empire` took `hexes` from a `rival` by force, one of them at `cell`." }
define.event "town_taken" { doc = "An `empire` took the town at `cell` from a `rival`, by force." }
define.event "capital_lost" {
  doc = "An `empire` lost its capital `city` to `rival`, and moved. `cause` is war, treaty, split, splinter or script.",
}
define.event "empire_fell" {
  doc = "An `empire` lost its last hex, `cell`, to `rival`. `cause` is war, treaty or script.",
}
define.event "empire_restored" { doc = "A script gave land to an `empire` that had fallen." }

define.tuning "empire_titles" {
  doc = "The titles that no government gives, and the sizes that earn a government's.",
  plain = "Realm of {name}", great = "{name} Empire", city_state = "Free City of {name}",
  middling = ranged(15, 1, 1e6), large = ranged(80, 1, 1e6), -- hexes of the default map. A title is lost at half that
}
