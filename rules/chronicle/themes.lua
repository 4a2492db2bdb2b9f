-- What an era can be remembered for.

---@param era Era
---@param kind string
---@return number events of that kind in a hundred turns
local function rate(era, kind)
  return (era.counts[kind] or 0) * 100 / math.max(era.last - era.first + 1, 70)
end

define.era "quiet" {
  score = function() return 1 end,
  titles = { "The Quiet Years", "The Middle Years", "The Slow Years" },
  openings = { "The scribes of these years had little to record.", "The world changed slowly in these years." },
}

define.era "founding" {
  score = function(era) return era.number == 1 and era.leader and 1000 or 0 end,
  titles = { "The Age of Founding", "The Age of Hearths", "The Morning of the World", "The First Furrows" },
  openings = {
    "The realms were [small|young|few] and the world was [wide|empty], and whoever wanted land had only to walk to it.",
    "Beyond the last [field|fence|pasture] of each realm lay country that nobody had [named|mapped|claimed].",
    "The first [chroniclers|scribes] wrote [mostly|chiefly] of [harvests|floods|cattle] and boundary stones.",
    "In the [first|earliest] years a realm was a few days' [walk|ride] from [end to end|side to side].",
    "Each generation [cleared|ploughed|fenced] a little more land, and [strangers were rare|few had met a stranger].",
  },
}

define.era "sails" {
  score = function(era) return math.min(3 * rate(era, "colony_founded"), 60) - 15 end,
  titles = { "The Age of Sails", "The Age of Voyages", "The Years of the Far Shores" },
  openings = {
    "In these years the [sea|ocean] became a [road|highway].",
    "Every harbour had its tale of land beyond the horizon.",
    "Those who found no room at home looked for it across the water.",
  },
}

define.era "rise" {
  about = "riser",
  score = function(era) return 600 * era.gain end,
  titles = { "The Rise of {riser}", "The Age of {riser}", "The Ascent of {riser}" },
  openings = {
    "[These years|The age|This era|The times] belonged to {riser}[| above all| more than to any other].",
    "No [realm|power|state] [gained|grew|spread] so much in [this age|these years|this era] as {riser}.",
    "This was the [age|time] in which [the world|its neighbours] learned to [fear|reckon with|watch] {riser}.",
  },
}

define.era "decline" {
  about = "loser",
  score = function(era) return 650 * era.loss end,
  titles = { "The Humbling of {loser}", "The Twilight of {loser}", "The Troubles of {loser}" },
  openings = {
    "{loser} [began|entered] [these years|the age] among the great powers, and had [far to fall|much to lose].",
    "[Nobody|Few] in {loser} would [remember|recall] [this age|these years] [fondly|with pride].",
    "No [realm|power] [lost|gave up] more [land|ground] in [these years|this age] than {loser}.",
  },
}

define.era "sundering" {
  score = function(era) return 11 * rate(era, "empire_split") end,
  titles = { "The Sundering", "The Age of Broken Crowns", "The Years of Rebellion" },
  openings = {
    "[Realms|Borders] had grown faster than [loyalty|obedience], and they began to [crack|give way|fray].",
    "The [great|wide] realms of [this age|the day] were [held|kept] together by habit, and [that|habit] was "
      .. "not enough.",
    "In [this age|these years] a [ruler|court] had no less to fear from [subjects|governors] than from war.",
  },
}

define.era "wars" {
  score = function(era) return math.min(2 * rate(era, "war_ended"), 35) end,
  titles = { "The Warring Realms", "The Age of Spears", "The Years of the Burning Borders" },
  openings = {
    "Border [pressed on|ground against|met] border, and what one realm [gained|won|took] another had to [lose|yield].",
    "[Hardly a|Scarcely a] [decade|reign] [passed|went by] without a [campaign|war|muster].",
    "Few children of [these years|this age] grew up without [seeing|hearing] an army [pass|march by|on the road].",
  },
}

define.era "dominion" {
  about = "leader",
  score = function(era) return era.leader ~= era.riser and era.leader ~= era.loser and 250 * era.share or 0 end,
  titles = { "The Long Noon of {leader}", "In the Shadow of {leader}" },
  openings = { "Every court in the world kept one eye on {leader}.", "The great power of the day was {leader}." },
}

define.era "plagues" {
  score = function(era) return math.min(14 * rate(era, "outbreak_ended"), 50) - 10 end,
  titles = { "The Plague Years", "The Age of Shut Gates", "The Years of the Dead-Carts" },
  openings = {
    "The [roads|ships and roads] that made the towns [rich|great] also brought them [sickness|death|fever].",
    "In these years a [stranger|pedlar|cough] at the gate was more [feared|dreaded] than an army.",
    "The towns had grown [crowded|large|close and foul], and they [paid|suffered] for it.",
  },
}

define.era "prophets" {
  score = function(era) return math.min(12 * rate(era, "faith_founded"), 55) end,
  titles = { "The Age of Prophets", "The Years of New Gods", "The Quarrel of the Altars" },
  openings = {
    "[Preachers|Prophets|Holy folk] [walked|tramped] every road, and [few|no two] of them agreed.",
    "People who had [prayed|worshipped] as their [grandparents|ancestors] did began to [listen to|follow] strangers.",
    "It was [an age|a time] that took its [gods|creeds|prayers] [seriously|to heart].",
  },
}
