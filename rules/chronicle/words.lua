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
  kin = { child = { "son", "daughter" }, sibling = { "brother", "sister" } },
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
    "In {year}", "In the year {year}", "In {year}", "During {year}", "In the course of {year}",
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
      "{ceded} [passed|went|fell] [from {loser} to the victors|out of the hands of {loser}|to the winning side]",
    },
    ceded_by_side = { "the [losers|beaten side|defeated allies] [gave up|ceded|surrendered|signed away] {ceded}" },
    more = { "one other province", "{count} other provinces" },
    terms = {
      tribute = { "{loser} [was to pay|promised|owed] [tribute|a yearly tribute]" },
      vassalage = { "{loser} [became a vassal of|did homage to|swore fealty to] {winner}" },
      submission = { "the rebels [submitted|bowed] to {winner} again" },
    },
    term = { "{loser} had to accept {term}" },
    joint = "; ",
    nothing = { "[no province|not one province] changed hands", "the [border|frontier] [stayed|was left] where it was" },
  },
  war_story = { -- what joins the events of one war
    unrecorded = { "{leader} [attacked|went to war with|marched against] {rival} {motive}, and {war} [began|followed]." },
    unexplained = { "{leader} [attacked|went to war with|marched against] {rival}, and {war} began." },
    motives = {
      kin = "to free kinsfolk", faith = "on behalf of fellow believers", lost_province = "to regain a lost province",
      deposit = "for its resources", port = "to win a port", claim = "to claim its throne",
      famine = "in the wake of a famine", enclave = "over a divided province", ambition = "out of mere ambition",
      revolt = "to put down its revolt", independence = "to be a vassal no longer",
    },
    attackers = {
      "{allies} [joined|shared in|took part in] the attack.",
      "{empire} [had|could count on|was promised] the [help|swords|support] of {allies}.",
      "{allies} [marched|rode|took the field] [with|beside] {empire}.",
    },
    defenders = {
      "{allies} [came|marched|rallied] to the [aid|defence|side] of {rival}.",
      "{rival} [called on|sent for|appealed to] {allies}, [and not in vain|and was answered|and help came].",
      "{allies} [stood by|kept faith with|sided with] {rival}.",
    },
    causes = { -- by the advantage that counted for most
      houses = {
        "[Numbers|Weight of numbers|Sheer numbers] had [decided it|told|won it for {winner}].",
        "{winner} had [simply |]had more [villages|people|households] to [draw on|levy|call up].",
      },
      deposits = {
        "The [soldiers|armies|troops] of {winner} had been [the better|far better] [armed|equipped|supplied].",
        "{loser} had [had nothing to match|never matched|been no match for] the [armouries|stores] of {winner}.",
      },
      trade = {
        "The [tolls|markets|merchants] of {winner} had [paid for|bought|financed] [the victory|its armies|the war].",
        "{loser} had [run short of silver|been outspent|lacked the money] [from the start|throughout|all along].",
      },
      ruler = {
        "{winner} had been [the better|more ably|more wisely] [led|ruled|commanded].",
        "{loser} had [its own rulers to blame|been the worse led|been outgeneralled].",
      },
      unrest = {
        "{loser} had been [fighting|watching|distracted by] its own [subjects|people] [as well|all the while|too].",
        "[Few|Too few|Not many] of the subjects of {loser} had [cared|wished|been willing] to [die|fight] for it.",
      },
      fortune = {
        "[Luck|Fortune|Chance] had [been with|favoured|smiled on] {winner}[| throughout| more than it deserved].",
        "{winner} [owed|could put down|had to credit] [more of it|its success|the outcome] to [luck|chance|fortune].",
      },
      war_allies = { "{winner} [owed|could put down] its [victory|success] to its [allies|friends]." },
      war_tribute = { "Tribute had tipped the scales for {winner}." },
    },
    open = { "The war [goes on|is not over|has not ended][| yet]." },
  },

  title = "The Chronicle of {world}",
  subtitle = "From the first realms to the year {year}. Seed {seed}.",
  repeated_title = "{title}, part {count}",
  span = "Years {first} to {last}",
  beginning = "In the Beginning",
  first_realms = {
    "When [the count of years|the record|history|the calendar] began, {world} held {realms}.",
    "[The oldest annals|The first records] of {world} [know|tell] of {realms}.",
  },
  free_cities_began = {
    "Apart from these stood {cities}, [among them|such as|including|like|for instance] {some_names}.",
    "Apart from these stood {cities}: {all_names}.",
  },
  no_realms = { "No realm was ever founded in {world}, and there was nobody to write its history." },
  unsettled = {
    "By {last}, {settled} of the [land|world] [had a ruler|was claimed], and no realm was [wider|larger] than {leader}.",
    "When the [age|era] [closed|ended], {realms} [held|shared] {settled} of the land, with {leader} [the largest|first].",
    "In {last} the [widest|largest|greatest] realm was {leader}, and {wild} of the world [answered to no one|lay wild].",
    "{wild} of the land was [unclaimed|without a lord] in {last}, and {leader} [held|had] the [most|largest share] of "
      .. "the rest.",
    "A [traveller|mapmaker] of {last} would have [found|counted] {realms}, and none [to match|as wide as] {leader}.",
  },
  settled = {
    "By {last}, {leader} [ruled|held|governed] {share} of the [world|land], and {second} [came next|was second].",
    "The [age|era] [closed|ended] with {realms} on the map, and {leader} [holding|ruling] {share} of the land.",
    "In {last} no realm [matched|equalled] {leader}, which held {share} of all land; [next came|after it came] {second}.",
    "A map [drawn|made] in {last} would have given {share} of the land to {leader}, and less to [anyone else|any other].",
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
