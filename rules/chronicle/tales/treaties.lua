-- Treaties made in time of peace. Those that a peace imposes are told as its terms.
if not defined("family", "wars") then return end
local names = require "chronicle.names"
local realms = require "chronicle.realms"

local LEAST_STANDING = 1.5 -- percent of the land, held by the smaller party

---@param event table
---@param world World
---@return table
local function details(event, world)
  return {
    leader = realms.leader(world, event.empire), feared = names.of(world, "empires", event.threat) or false,
    kindred = event.reason == "kin" and defined("family", "cultures")
      and names.of(world, "cultures", world.empires[event.empire].culture),
    sort = (event.cause:gsub("_", " ")),
  }
end

---@param name string
---@param when table
---@param factor number
---@param texts string[]
local function treaty(name, when, factor, texts)
  local function weight(event, world)
    if event.reason == "peace" then return 0 end
    local least = math.min(realms.standing(world, event.empire), realms.standing(world, event.rival))
    local is_wanted = least >= LEAST_STANDING or event.reason == "script" or event.cause == "union"
    return is_wanted and factor * (1 + least) or 0
  end
  define.tale(name) { on = "treaty_signed", when = when, weight = weight, details = details, wording = texts }
end

treaty("treaty_made", {}, 4, { "{empire} and {rival} [signed|sealed|swore to] a treaty of {sort}." })
treaty("treaty_of_alliance", { cause = "alliance" }, 4, {
  "[fear|dread] of {feared} [drove|brought] {empire} and {rival} into [an alliance|a league].",
  "{empire} and {rival}, both [realms|ruled by lords] of the {kindred}, [swore|promised] to defend each other.",
  "{leader} [made|swore] an alliance with {rival}, in the name of {faith_title}.",
  "{leader} [found|won] an ally in {rival}.",
})
treaty("treaty_of_marriage", { cause = "marriage" }, 2, {
  "{leader} [married into|took a consort from] the ruling house of {rival}.",
  "a [wedding|marriage] [joined|bound] the houses of {empire} and {rival}.",
})
treaty("treaty_of_vassalage", { cause = "vassalage" }, 6, { "{rival} [did homage to|became a vassal of] {empire}." })
treaty("treaty_of_tribute", { cause = "tribute" }, 4, { "{rival} [agreed|undertook] to pay tribute to {empire}." })
treaty("treaty_of_cession", { cause = "cession" }, 6, { "{rival} [ceded|made over] {province_name} to {empire}." })
treaty("treaty_of_union", { cause = "union" }, 9, {
  "{rival}, a vassal since {since}, [was made a part of|was quietly joined to] {empire}.",
  "{rival} [was united with|was joined by treaty to] {empire}.",
})
treaty("treaty_of_inheritance", { cause = "union", reason = "inheritance" }, 12, {
  "{leader} inherited {rival} through [an old marriage|the marriage of their houses], and the two realms [became one|"
    .. "were united].",
})
