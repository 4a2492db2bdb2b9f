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
  provinces = { "a single shire", "{count} shires" }, -- for a number of hexes
  kin = { child = { "son", "daughter" }, sibling = { "brother", "sister" }, cousin = { "cousin", "cousin" } },
  ruler_of = "{ruler} of {realm}",
  styles = { -- of a man and a woman who rule by birth, by a word of the realm's title
    { "Empire", "Emperor", "Empress" }, { "Kingdom", "King", "Queen" }, { "Duchy", "Duke", "Duchess" },
    { "Lordship", "Lord", "Lady" }, { "Khanate", "Khan", "Khatun" }, { "Horde", "Khan", "Khatun" },
  },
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

  dated = {
    "In {year}", "In the year {year}", "In {year}", "During {year}", "In {year}",
  },
  elsewhere = { "Elsewhere, in {year},", "In {year}", "In {year}" },
  later = { -- each from this many years after the last event on
    { 0, { "That same year", "Before the year was out,", "Within months", "In the same year" } },
    { 1, { "The next year", "A year later", "In the following year", "A year on," } },
    { 2, { "{years} later", "Soon afterwards", "In {year}", "{years} on," } },
    { 7, { "{years} later", "In {year}", "Then, in {year},", "{years} after that," } },
    { 20, { "A generation later", "In {year}", "{years} later" } },
    { 35, { "In {year}", "Long afterwards, in {year},", "In {year}" } },
  },

  peace = { -- clauses that give its terms
    ceded = {
      "{loser} [gave up|ceded|surrendered|signed away|yielded|parted with] {ceded}",
      "[it|the war|defeat|the treaty|the settlement] cost {loser} {ceded}",
      "{ceded} [passed|went] "
        .. "[from {loser} to the victors|out of the hands of {loser}|to the winning side|to the victors]",
    },
    ceded_by_side = { "the [losers|beaten side|defeated allies] [gave up|ceded|surrendered|signed away] {ceded}" },
    provinces = { "the province of {name}", "the provinces of {name}" },
    more = { "one more", "{count} more" },
    terms = {
      tribute = { "{loser} [was to pay|promised|owed] [tribute|a yearly tribute]" },
      vassalage = { "{loser} [became a vassal of|did homage to|swore fealty to] {winner}" },
      submission = { "the rebels [submitted|bowed] to {winner} again" },
    },
    term = { "{loser} had to accept {term}" },
    joint = "; ", same = "it", -- between clauses; and for the loser, once it has been named
    nothing = {
      "[no province|not one province] changed hands", "the [border|frontier] [stayed|was left] where it was",
    },
  },

  title = "The Chronicle of {world}",
  subtitle = "From the first realms to the year {year}. Seed {seed}.",
  repeated_title = "{title}, part {count}",
  span = "Years {first} to {last}",
  beginning = "In the Beginning",
  first_realms = {
    "When [the count of years|the record|history|the calendar] began, {world} held {realms}.",
    "[By the oldest annals|As the first records have it|At the dawn of memory], {world} held {realms}.",
  },
  free_cities_began = {
    "Apart from these stood {cities}, [among them|such as|including|like|for instance] {some_names}.",
    "Apart from these stood {cities}: {all_names}.",
  },
  no_realms = { "No realm was ever founded in {world}, and there was nobody to write its history." },
  unsettled = {
    "By {last}, {settled} of the [land|world] [had a ruler|was claimed], and no realm was [wider|larger] "
      .. "than {leader}.",
    "When the [age|era] [closed|ended], {realms} [held|shared] {settled} of the land, with {leader} "
      .. "[the largest|first].",
    "In {last} the [widest|largest|greatest] realm was {leader}, and {wild} of the world "
      .. "[answered to no one|lay wild].",
    "{wild} of the land was [unclaimed|without a lord] in {last}, and {leader} [held|had] the [most|largest share] of "
      .. "the rest.",
    "A [traveller|mapmaker] of {last} would have [found|counted] {realms}, and none [to match|as wide as] {leader}.",
  },
  settled = {
    "By {last}, {leader} [ruled|held|governed] {share} of the [world|land], and {second} [came next|was second].",
    "The [age|era] [closed|ended] with {realms} on the map, and {leader} [holding|ruling] {share} of the land.",
    "In {last} no realm [matched|equalled] {leader}, which held {share} of all land; "
      .. "[next came|after it came] {second}.",
    "A map [drawn|made] in {last} would have given {share} of the land to {leader}, and less to "
      .. "[anyone else|any other].",
    "{leader} stood [first|foremost] among {realms} when these years [ended|were over].",
    "At the [close|end] of {last}, {leader} and {second} were the two [great|chief|leading] powers.",
  },
  ending = "The World in {year}",
  survivors = {
    "Of {realms} that [this world has known|have been founded|the annals name], {living} [remain|still stand|endure]. "
      .. "[These are|Here are|Below are] the [greatest|largest|widest|chief ones]:",
  },
  last_survivor = { "Of {realms} that this world has known, one remains:" },
  no_survivors = { "No realm remains." },
  columns = { "Realm", "People", "Capital", "Founded", "Land" },
  ruler_column = "Ruler",
  greatest_town = {
    "The [greatest|largest|foremost] town is {town}, with [about|some|around] {people} [people|inhabitants].",
    "No town is as [large|crowded|great] as {town}, where [some|about] {people} people [live|dwell].",
  },
  widest_faith = {
    "Of {faiths} that [still have followers|are still kept|survive], {faith} [holds|has won|counts] the most towns.",
    "{faith} is [kept|preached|followed] in as many towns as any of {faiths} [now living|of the day|that remain].",
  },
  faiths = { "one faith", "{count} faiths" },
  open_wars = {
    "{empire} is [still|even now] [at war with|fighting] {rival}, and has [taken|overrun|won] {land} since {since}.",
    "The [armies|soldiers|hosts] of {empire}, [in the field|at war] since {since}, [are gaining on|have the better of] "
      .. "{rival}.",
    "{rival} has [lost|yielded] {land} to {empire}, and [no peace is in sight|the war goes on|fights on].",
  },
}
