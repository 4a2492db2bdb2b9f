-- The small words, and the sentences that are about no one event.
define.tuning "chronicle_words" {
  doc = "Wording that belongs to no tale.",
  numbers = {
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
  },
  tens = { "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety" },
  parts = { -- each from this share on
    { 0, "a small part" }, { 0.04, "a twentieth" }, { 0.07, "nearly a tenth" }, { 0.095, "a tenth" },
    { 0.115, "an eighth" }, { 0.145, "a sixth" }, { 0.185, "a fifth" }, { 0.225, "a quarter" }, { 0.29, "a third" },
    { 0.37, "two fifths" }, { 0.45, "half" }, { 0.55, "more than half" }, { 0.63, "two thirds" },
    { 0.71, "three quarters" }, { 0.8, "most" }, { 0.95, "nearly all" }, { 1, "all" },
  },
  last_item = " and ",
  titled = "the {name}", -- for a title that has one of these words in it
  title_marks = {
    "of", "Empire", "Kingdom", "Republic", "League", "Union", "Confederacy", "Federation", "Commonwealth", "Dominion",
    "Realm", "Horde", "Khanate", "Khaganate", "Sultanate", "Caliphate", "Clans", "Tribes", "States", "Cities", "Isles",
    "Duchy", "Monarchy", "Theocracy", "River", "Sea", "Ocean", "Mountains", "Range",
  },
  free_city = "the free city of {name}",
  years = { "a single year", "{count} years" },
  provinces = { "a single province", "{count} provinces" },
  realms = { "one realm", "{count} realms" },
  free_cities = { "one free city", "{count} free cities" },
  quarters = {
    "north-west", "north", "north-east", "west", "middle lands", "east", "south-west", "south", "south-east",
  },
  quarter_adjectives = {
    "north-western", "northern", "north-eastern", "western", "central", "eastern", "south-western", "southern",
    "south-eastern",
  },
  anywhere = { "in the {north}" },

  dated = { "In {year}", "In the year {year}", "In {year}" },
  elsewhere = { "Elsewhere, in {year},", "In {year}", "In {year}" },
  later = { -- each from this many years after the last event on
    { 0, { "That same year", "Before the year was out," } },
    { 1, { "The next year", "A year later" } },
    { 2, { "{years} later", "Soon afterwards", "In {year}", "{years} on," } },
    { 7, { "{years} later", "In {year}", "Then, in {year},", "{years} after that," } },
    { 20, { "A generation later", "In {year}", "{years} later" } },
    { 35, { "In {year}", "Long afterwards, in {year},", "In {year}" } },
  },

  title = "The Chronicle of {world}",
  subtitle = "From the first realms to the year {year}. Seed {seed}.",
  repeated_title = "{title}, part {count}",
  span = "Years {first} to {last}",
  beginning = "In the Beginning",
  first_realms = { "When the count of years began, {world} held {realms}." },
  free_cities_began = {
    "Apart from these stood {cities}, [among them|such as] {some_names}.",
    "Apart from these stood {cities}: {all_names}.",
  },
  no_realms = { "No realm was ever founded in {world}, and there was nobody to write its history." },
  unsettled = {
    "By {last}, {settled} of the land had a ruler, and no realm was wider than {leader}.",
    "When the age closed, {realms} held {settled} of the land between them. {leader} was the largest.",
    "In {last} the widest realm was {leader}, and {wild} of the world still answered to no one.",
    "{wild} of the land was still unclaimed in {last}, and {leader} held more of the rest than any other realm.",
  },
  settled = {
    "By {last}, {leader} ruled {share} of the world, and {second} came next.",
    "The age closed with {realms} on the map. The greatest was {leader}, with {share} of the land.",
    "In {last} no realm matched {leader}, which held {share} of all land; its nearest rival was {second}.",
    "A map drawn in {last} would have given {share} of the land to {leader}, and less to anyone else.",
    "{leader} stood first among {realms} when these years ended.",
    "At the close of {last}, {leader} and {second} were the two great powers.",
  },
  ending = "The World in {year}",
  survivors = { "Of {realms} that this world has known, {living} [remain|still stand]. These are the greatest:" },
  last_survivor = { "Of {realms} that this world has known, one remains:" },
  no_survivors = { "No realm remains." },
  columns = { "Realm", "People", "Capital", "Founded", "Land" },
  ruler_column = "Ruler",
  greatest_town = {
    "The greatest town is {town}, with about {people} people.",
    "No town is as large as {town}, where some {people} people live.",
  },
  widest_faith = { "Of {faiths} that still have followers, {faith} holds the most towns." },
  faiths = { "one faith", "{count} faiths" },
  open_wars = {
    "{empire} is still at war with {rival}, and has taken {provinces} since {since}.",
    "The armies of {empire}, in the field since {since}, are still gaining on {rival}.",
    "{rival} has lost {provinces} to {empire}, and no peace is in sight.",
  },
}
