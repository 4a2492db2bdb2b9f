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
    "The realms were small and the world was wide, and whoever wanted land had only to walk to it.",
    "Beyond the last field of each realm lay country that nobody had named.",
    "The first chroniclers wrote of harvests and boundary stones, for there was little else to tell.",
    "In the first years a realm was a few days' walk from end to end.",
    "Each generation cleared a little more land than the last, and few had yet met a stranger.",
  },
}

define.era "sails" {
  score = function(era) return math.min(3 * rate(era, "colony_founded"), 60) - 15 end,
  titles = { "The Age of Sails", "The Age of Voyages", "The Years of the Far Shores" },
  openings = {
    "In these years the sea became a road.",
    "Every harbour had its tale of land beyond the horizon.",
    "Those who found no room at home looked for it across the water.",
  },
}

define.era "rise" {
  about = "riser",
  score = function(era) return 600 * era.gain end,
  titles = { "The Rise of {riser}", "The Age of {riser}", "The Ascent of {riser}" },
  openings = {
    "These years belonged to {riser}.",
    "No realm gained so much in this age as {riser}.",
    "This was the age in which the world learned to fear {riser}.",
  },
}

define.era "decline" {
  about = "loser",
  score = function(era) return 650 * era.loss end,
  titles = { "The Humbling of {loser}", "The Twilight of {loser}", "The Troubles of {loser}" },
  openings = {
    "{loser} began these years among the great powers, and had far to fall.",
    "Nobody in {loser} would remember this age fondly.",
    "Fortune, which had been kind to {loser}, now looked elsewhere.",
  },
}

define.era "sundering" {
  score = function(era) return 11 * rate(era, "empire_split") end,
  titles = { "The Sundering", "The Age of Broken Crowns", "The Years of Rebellion" },
  openings = {
    "Realms had grown faster than loyalty, and they began to crack.",
    "The great realms of this age were held together by habit, and habit was not enough.",
    "In this age a ruler had more to fear from subjects than from neighbours.",
  },
}

define.era "wars" {
  score = function(era) return math.min(2 * rate(era, "war_ended"), 35) end,
  titles = { "The Warring Realms", "The Age of Spears", "The Years of the Burning Borders" },
  openings = {
    "Border pressed on border, and what one realm gained another had to lose.",
    "Hardly a summer passed without a campaign.",
    "Few children of these years grew up without seeing an army pass.",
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
    "The roads that made the towns rich also brought them sickness.",
    "In these years a stranger at the gate was more feared than an army.",
    "The towns had grown crowded, and they paid for it.",
  },
}

define.era "prophets" {
  score = function(era) return math.min(12 * rate(era, "faith_founded"), 55) end,
  titles = { "The Age of Prophets", "The Years of New Gods", "The Quarrel of the Altars" },
  openings = {
    "Preachers walked every road, and few of them agreed.",
    "People who had prayed as their grandparents did began to listen to strangers.",
    "It was an age that took its gods seriously.",
  },
}
