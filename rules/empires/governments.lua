-- How realms are ruled. A government gives the title, by the realm's size, and says how a ruler is followed.

define.kind "government" { doc = "A form of rule.", fields = {
  titles = {
    type = "list", of = "string", min = 3, max = 3,
    doc = "Of a small, a middling and a large realm. {name} stands for the empire's name.",
  },
  great_title = { type = "string", default = "{name} Empire", doc = "The title that it takes on growing great." },
  succession = { type = "choice", values = { "birth", "election" }, default = "birth", doc = "How rulers come." },
  disputes = { type = "number", min = 0, default = 1, doc = "Times the chance that a succession splits the realm." },
} }

define.government "monarchy" { titles = { "Lordship of {name}", "Duchy of {name}", "Kingdom of {name}" } }
define.government "republic" {
  titles = { "Commune of {name}", "Republic of {name}", "Republic of {name}" }, great_title = "Commonwealth of {name}",
  succession = "election", disputes = 0.3,
}
define.government "horde" {
  titles = { "Camps of {name}", "{name} Horde", "Khanate of {name}" }, great_title = "Great Horde of {name}",
  disputes = 2,
}
define.government "clans" {
  titles = { "Clan of {name}", "Clans of {name}", "High Kingdom of {name}" }, disputes = 1.5,
}
define.government "confederacy" {
  titles = { "Tribe of {name}", "Tribes of {name}", "{name} Confederacy" }, great_title = "Great League of {name}",
  succession = "election",
}
