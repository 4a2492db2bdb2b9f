-- Great disasters. One that a mod adds is told in the general words.
local realms = require "chronicle.realms"

local WORTH_COUNTING = 8 -- hexes: a smaller number would make a great disaster sound slight

---@param event table
---@return number
local function disaster_weight(event)
  return 16 + event.hexes / 4 -- size counts for little, or floods would crowd out all the rest
end

---@param event table
---@param world World
---@return number
local function capital_weight(event, world)
  return 2 + 2.5 * realms.standing(world, event.empire)
end

---@param name string
---@param cause? string
---@param texts string[]
local function great(name, cause, texts)
  define.tale(name) {
    on = "great_disaster", when = { cause = cause }, weight = disaster_weight, wording = texts,
    recalled = "the great {disaster}",
    details = function(event) return event.hexes < WORTH_COUNTING and { land = false, provinces = false } or {} end,
  }
end

great("calamity", nil, {
  "{empire} suffered the worst {disaster} in living memory, {where}.",
  "the {disaster} laid waste {land} of {empire}.",
})

-- These are told town by town.
define.tale "town_disaster" {
  on = "great_disaster", weight = 0, wording = "{disaster}",
  when = function(event) return event.disaster.towns and event.disaster.towns.respite > 0 end,
}

great("great_drought", "drought", {
  "the rains [failed|did not come] in {empire}, and {land} of the {north} [withered|turned to dust].",
  "drought [emptied|dried up] the [wells|streams] of {empire}, {where}.",
  "the harvest of {empire} died in the ground {where}, in the worst drought that anyone could remember.",
  "no rain fell {where}, and the herds of {empire} were driven far in search of grass.",
})

great("great_flood", "flood", {
  "the [waters|floods] [rose|spread] in {empire}, and {land} of the {north} lay under them.",
  "a great flood [swept|poured] through {empire}, {where}.",
  "floods [drowned|covered] the [fields|roads] of {empire} {where}, and people went to market by boat.",
})

great("great_fire", "wildfire", {
  "wildfire [ran|raced|swept] through {land} of {empire}, {where}.",
  "the sky over {empire} was [dark|red|thick] with the smoke of fires {where}.",
  "[fires|wildfires] [burned|raged] all summer in {empire}, {where}.",
})

great("great_storm", "thunderstorm", {
  "storm after storm [broke|burst|rolled] over {empire}, {where}.",
  "[hail and lightning|thunderstorms] [flattened|battered] the [fields|country] of {empire}, {where}.",
})

define.tale "ruined_capital" { on = "capital_destroyed", weight = capital_weight, wording = {
  "{disaster} left no house standing in {city}, the capital of {empire}.",
} }

define.tale "capital_fire" { on = "capital_destroyed", when = { cause = "blaze" }, weight = capital_weight, wording = {
  "{city}, the capital of {empire}, burned to the ground.",
  "fire took every house in {city}, and the rulers of {empire} held court among the ashes.",
  "a fire broke out in {city}, the seat of {empire}, and did not stop until nothing was left to burn.",
} }

define.tale "free_city_ruined" {
  on = "capital_destroyed", weight = capital_weight,
  when = function(event, world) return event.city == world.empires[event.empire].name end,
  wording = { "{disaster} left no house standing in {city}.", "{city} lost its last roof to {disaster}." },
}
