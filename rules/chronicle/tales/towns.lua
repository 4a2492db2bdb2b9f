-- Towns: how they grow, trade, starve, sicken and end.
local wording = require "chronicle.wording"

local LEAST_WEIGHT = 2

---@param per_thousand number
---@param field? string of the event; by default the town's people
---@return fun(event: table): number weight 0 for a matter too small to record
local function by_people(per_thousand, field)
  return function(event)
    local weight = per_thousand * (event[field or "population"] or 0) / 1000
    return weight >= LEAST_WEIGHT and math.min(weight, 60) or 0
  end
end

---@param event table
---@return table
local function figures(event)
  local goods = event.goods
  return {
    people = event.population and wording.roughly(event.population), dead = event.dead and wording.roughly(event.dead),
    peak = event.peak and wording.roughly(event.peak), towns = event.towns and wording.number(event.towns),
    wares = goods and goods[1] and (wording.listed { goods[1], goods[2] }:gsub("_", " ")),
  }
end

---@param name string
---@param fields table
local function tale(name, fields)
  fields.details = figures
  define.tale(name)(fields)
end

---@param event table
---@return number
local function growth_weight(event)
  return event.rank == "great_city" and 16 or 5
end

for cause, texts in pairs {
  food = {
    "{town_name} became a city of {people}, on the strength of its rich fields.",
    "{town_name}, fed by some of the best land {where}, counted {people} people.",
  },
  water = {
    "[boats|barges] [crowded|lined] the quays of {town_name}, {where}, and it grew to {people} people.",
    "{town_name} had [the water|its waterways] to thank for its {people} people.",
    "{people} people lived at {town_name}, where goods came ashore {where}.",
  },
  trade = {
    "{town_name}, [swollen|fattened|made rich] by trade, [held|housed] {people} people.",
    "merchants from every quarter met at {town_name}, now a city of {people}.",
    "the markets of {town_name}, {where}, fed {people} people.",
  },
  capital = {
    "{town_name} held {people} people, most of them drawn there by the court.",
    "{town_name} [outgrew|spilled over|burst] its walls: {people} people lived in the shadow of the throne.",
    "{town_name}, built on the taxes of a whole realm, counted {people} people.",
  },
} do
  tale("city_of_" .. cause, { on = "town_grew", when = { cause = cause }, weight = growth_weight, wording = texts })
end

tale("failed_harvest", {
  on = "harvest_failed", weight = by_people(1.3), recalled = "the failed harvest", wording = {
    "{cause} took {part} of the harvest of {town_name}.",
    "the fields of {town_name} lost {part} of their yield to the {cause}.",
    "{cause} came to {town_name} just before the reaping.",
    "{cause} left the barns of {town_name} short by {part}.",
  },
})
tale("spent_soil", {
  on = "harvest_failed", when = { cause = "land" }, weight = by_people(1.3), recalled = "the failed harvest",
  wording = {
    "the soil around {town_name} gave out, and {part} of the harvest with it.",
    "the land that fed {town_name} bore {part} less than it used to.",
    "the farmers of {town_name} reaped {part} less than their parents had.",
  },
})

tale("stricken_town", {
  on = "town_stricken", weight = by_people(0.4), recalled = "the {disaster} at {town_name}",
  wording = { "{disaster} broke out in {town_name}.", "{town_name} was struck by {disaster}." },
})
tale("town_fire", {
  on = "town_stricken", when = { cause = "blaze" }, weight = by_people(0.4), recalled = "the fire at {town_name}",
  wording = {
    "fire [ran|raced|spread] through the [streets|roofs|workshops] of {town_name}.",
    "{town_name} [burned|caught fire|was swept by fire].",
    "whole [wards|streets|quarters] of {town_name} [went up in flames|burned down].",
  },
})
tale("famine", {
  on = "town_stricken", when = { cause = "famine" }, weight = by_people(1.3), recalled = "the famine at {town_name}",
  wording = {
    "famine came to {town_name}, which had {people} mouths to feed.",
    "there was no bread to be had in {town_name}.",
    "{following} brought famine on {town_name}.",
    "the people of {town_name} ate their seed corn, and then starved.",
    "hunger emptied the poorer streets of {town_name}.",
  },
})
tale("pestilence", {
  on = "town_stricken", when = { cause = "plague" }, weight = by_people(0.8), recalled = "the plague at {town_name}",
  wording = {
    "plague [broke out|appeared|took hold] among the {people} people of {town_name}.",
    "a [sickness|fever] that no [physician|healer] [knew|could cure] appeared in {town_name}.",
    "the first [graves|pits] of a new plague were [dug|filled] at {town_name}, {where}.",
    "the [crowded|narrow] [lanes|tenements] of {town_name} [bred|hatched] a plague.",
    "the [bells|gongs] of {town_name} began to [toll|sound] for the [plague|plague dead].",
  },
})
tale("contagion", {
  on = "town_stricken", when = function(event) return event.cause == "plague" and event.source end,
  weight = by_people(0.5), recalled = "the plague at {town_name}", wording = {
    "the [plague|sickness] [came|travelled|passed] by {by} from {source_name} to {town_name}.",
    "[travellers|traders|fugitives] from {source_name} [brought|carried] the plague into {town_name}.",
    "{town_name} [shut|barred] its [gates|markets] against the plague of {source_name} too late.",
    "the sickness of {source_name} reached {town_name} "
      .. "[with a load of merchandise|in a bale of cloth|among the freight].",
  },
})
tale("outbreak", {
  on = "outbreak_ended", weight = by_people(1.6, "dead"), recalled = "the great {disaster}", wording = {
    "the {disaster} that had begun at {town_name} [was over|had run its course], having [reached|visited] {towns} "
      .. "towns and killed some {dead}.",
    "the {disaster} of {town_name} [died out|abated], when {towns} towns had [buried|lost] [about|some] {dead} people.",
    "the last sufferers from the {disaster} of {since} [recovered|left their beds], but [some|about] {dead} "
      .. "[had not|never did].",
    "the {disaster} from {town_name} [burned itself out|was spent], leaving [about|some] {dead} dead in {towns} towns.",
  },
})

tale("ruined_town", {
  on = "town_abandoned", weight = by_people(1.4, "peak"), recalled = "the ruin of {town_name}", wording = {
    "{town_name} never recovered from {following}, and was abandoned.",
    "the last people left {town_name}, which had once held {peak}.",
    "{town_name}, {where}, was left to the crows.",
    "grass grew in the market of {town_name}, where {peak} people had lived.",
  },
})
tale("sacked_town", {
  on = "town_abandoned", when = { cause = "war" }, weight = by_people(1.4, "peak"),
  recalled = "the sack of {town_name}",
  wording = {
    "soldiers left nothing standing at {town_name}, once a town of {peak}.",
    "{town_name} was sacked once too often, and nobody came back to it.",
  },
})

---@param event table
---@return number
local function route_weight(event)
  return event.trade >= 1.5 and math.min(3 * event.trade, 14) or 0
end

tale("new_road", { on = "route_opened", weight = route_weight, wording = {
  "a road was opened from {town_name} to {other_name}, and carts of {wares} began to use it.",
  "{town_name} and {other_name} were joined by a highway.",
  "the merchants of {town_name} paid for a road to {other_name}.",
} })
tale("new_sea_lane", { on = "route_opened", when = { by = "sea" }, weight = route_weight, wording = {
  "ships began to carry {wares} between {town_name} and {other_name}.",
  "the pilots of {town_name} learned the way to {other_name}, and a rich trade followed.",
  "{town_name} sent its first fleet to the markets of {other_name}.",
  "a cargo of {wares} opened the sea lane from {town_name} to {other_name}.",
} })
