-- Reigns that were worth remembering, and the ends of dynasties.
local names = require "chronicle.names"
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

local LEAST_WEIGHT = 12 -- of a reign whose end is recorded, unless it splits the realm
local CHILD = 12        -- years: an heir no older than this is a child
local LEAST_CHANGE = 10 -- hexes won or lost, that are worth a mention

---@param event table
---@param world World
---@return integer? age of the heir
local function age_of(event, world)
  local born = world.rulers[event.heir].born
  return born and world.turn - born
end

---@param event table
---@param world World
---@return table
local function details(event, world)
  local ruler, heir, words = world.rulers[event.ruler], world.rulers[event.heir], tuning.chronicle_words
  local change, age = wording.counted(math.abs(event.gain), words.provinces), age_of(event, world)
  local kin = heir.sex and words.kin[event.kin]
  return {
    ruler = names.mark(ruler.title, ruler.name, "rulers", ruler.id), name = names.of(world, "rulers", ruler.id),
    heir = names.of(world, "rulers", heir.id), style = realms.style(world.empires[event.empire], heir) or false,
    house = realms.is_hereditary(world.empires[event.empire]) and "the " .. ruler.dynasty,
    kin = kin and kin[heir.sex == "female" and 2 or 1] or false,
    age = age and age > 0 and wording.counted(age, words.years),
    trait = ruler.traits[1] or false, heir_trait = heir.traits[1] or false,
    won = event.gain >= LEAST_CHANGE and change, lost = event.gain <= -LEAST_CHANGE and change,
  }
end

---@param least number
---@return fun(event: table, world: World): number
local function weight(least)
  return function(event, world)
    local total = least * realms.standing(world, event.empire) + 4 * realms.percent(world, math.abs(event.gain))
    return event.disputed and math.max(total, 1) or total >= LEAST_WEIGHT and total or 0
  end
end

---@param name string
---@param when table|function|nil
---@param least number
---@param recalled string
---@param texts string[]
local function reign(name, when, least, recalled, texts)
  define.tale(name) {
    on = "reign_ended", when = when, weight = weight(least), details = details, recalled = recalled, wording = texts,
  }
end

reign("reign", nil, 0.5, "the death of {name}", {
  "{ruler} died, having [added|joined] {won} to {empire} in {years}, and {heir} [followed|succeeded|came next].",
  "{empire} [buried|took leave of] {ruler}, under whom it had [shrunk|dwindled] by {lost}.",
  "{ruler} of {empire} died after {years} [on the throne|in power], and [left|bequeathed] the realm to a "
    .. "{kin}, {heir}.",
  "the reign of the {trait} {ruler} [ended|closed], leaving {empire} [larger|wider|the richer] by {won}.",
  "few in {empire} [mourned|wept for|missed] {ruler}, whose {years} had [cost|lost] it {lost}.",
  "{heir} [came to|mounted|inherited] the throne of {empire}, on the death of the {trait} {ruler}.",
  "{ruler} was [laid to rest|entombed|buried] at {empire_capital}, having [enlarged|widened] {empire} by {won}.",
  "{empire} [passed|descended] from {ruler} to {heir}, {lost} [smaller|poorer] than it had been in {since}.",
  "{empire} [lost|mourned] {ruler}, who had [ruled|led|governed] it since {since}.",
})

reign("reign_of_queen", function(event, world)
  return event.cause == "death" and world.rulers[event.heir].sex == "female"
end, 0.8, "the death of {name}", {
  "{ruler} died, and {empire} [passed|went|fell] to a {kin}, {style} {heir}.",
  "{heir} [took|came to|claimed] the throne of {empire} in her own right, [after|following] the {years} of {ruler}.",
  "{ruler}, who had [won|gained] {won} for {empire}, [left|bequeathed] them to a {kin}, the {heir_trait} {heir}.",
  "{heir} [buried|succeeded] {ruler}, who had [cost|lost] {empire} {lost} of her inheritance.",
})

reign("reign_of_child", function(event, world)
  return event.cause == "death" and (age_of(event, world) or math.huge) <= CHILD
end, 1.5, "the death of {name}", {
  "{ruler} died, and left {empire} to {heir}, a [child|{kin}] of {age}.",
  "{empire} [passed|fell] from {ruler} to a child, {heir}, and [regents|guardians|the great lords] [ruled|governed].",
  "{heir} was [only|but|no more than] {age} old when the death of {ruler} made the child [ruler|sovereign] "
    .. "of {empire}.",
})

reign("reign_by_election", { cause = "election" }, 0.8, "the death of {name}", {
  "{ruler} died [in office|at the head of the state], and {empire} [elected|voted for|chose] {heir}.",
  "the [electors|elders|assembly] of {empire} [chose|named|picked] the {heir_trait} {heir} to "
    .. "[follow|succeed] {ruler}.",
  "{empire}, which had [gained|grown by] {won} under {ruler}, [met|voted] to choose a successor, and it was {heir}.",
  "{heir} won the [vote|election] that followed the death of {ruler}, whose {years} had cost {empire} {lost}.",
})

reign("extinct_house", { cause = "no_heir" }, 2, "the end of {house}", {
  "{house} [ended|died out] with {ruler}, and the [nobles|lords] of {empire} [chose|turned to] {heir}.",
  "{ruler} of {empire} died [without an heir|the last of a line], and a new house [began|rose] with {heir}.",
  "no heir [outlived|survived] {ruler}, so {empire} [passed|went] from {house} to {heir}.",
  "{empire} had to look [outside|beyond] {house} for a ruler after {ruler}, and [found|settled on] {heir}.",
})

reign("overthrow", { cause = "overthrow" }, 4, "the fall of {name}", {
  "{ruler} was [blamed|made to answer] for {following}, and {heir} [seized|took] power in {empire}.",
  "{following} was the [end|ruin] of {house}: the [guards|captains] of {empire} deposed {ruler} for {heir}.",
  "the [great families|magnates] of {empire} would not [forgive|forget] {following}, and put {heir} in the place of "
    .. "{ruler}.",
  "{heir} [overthrew|ousted|unseated] {ruler} of {empire}, [promising|swearing] to avenge {following}.",
  "the {trait} {ruler} did not [long survive|outlast] {following} in power, and {heir} "
    .. "[took over|made off with] {empire}.",
  "[a mob|a plot|a mutiny] at {empire_capital} [drove out|brought down] {ruler}, and {empire} fell to {heir}.",
})
