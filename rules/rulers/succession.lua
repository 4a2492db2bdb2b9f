-- Every empire has one ruler. A ruler dies or is overthrown, and a disputed succession splits the empire.
local lives = require "rulers.lives"
local reigns = require "rulers.reigns"

define.advantage "ruler" { doc = "The traits of its ruler.", value = function(empire, world)
  local ruler, sum = reigns.ruler_of(world, empire), 0
  if ruler and ruler.traits then
    for _, trait in ipairs(ruler.traits) do sum = sum + trait.strength end
  end
  return sum * tuning.rulers.strength
end }

define.hook "founders" {
  doc = "Gives a new empire its first ruler.",
  on = { "empire_founded", "empire_split", "empire_restored" }, before = "chronicle",
  run = function(world, event)
    local empire = world.empires[event.empire]
    if empire and not empire.fell and not reigns.ruler_of(world, empire) then reigns.begin(world, empire) end
  end,
}

define.hook "_last_rulers" {
  doc = "Ends the reign of a fallen empire's ruler.",
  on = "empire_fell", after = "chronicle",
  run = function(world, event)
    local empire = world.empires[event.empire]
    local ruler = empire and empire.fell and reigns.ruler_of(world, empire)
    if not ruler then return end
    reigns.finish(world, empire, ruler, "fall")
    empire._forebears, empire._names_borne = nil, nil
  end,
}

define.hook "disgrace" {
  doc = "A revolt or a lost capital may cost a ruler the throne, within a few turns.",
  on = { "empire_split", "capital_lost" }, after = "chronicle",
  run = function(world, event, rng)
    local empire = world.empires[event.kind == "empire_split" and event.rival or event.empire]
    local ruler = empire and reigns.ruler_of(world, empire)
    if ruler and event.cause ~= "succession" and rng:chance(tuning.rulers.overthrow) then
      local reign = ruler._reign --[[@as table]]
      reign.overthrown, reign.last_turn = { id = event.id }, math.min(reign.last_turn, world.turn + rng:integer(1, 3))
    end
  end,
}

---@param world World
---@param empire Empire
---@param ruler Ruler
---@param rng Rng
local function succeed(world, empire, ruler, rng)
  local t, overthrown = tuning.rulers, ruler._reign.overthrown
  local government = empire.government or { disputes = 1 }
  local by_birth = not overthrown and government.succession ~= "election"
  local birth = by_birth and not rng:chance(t.no_heir) and lives.heir(world, empire, ruler, rng) or nil
  local cause = overthrown and "overthrow" or birth and "death" or by_birth and "no_heir" or "election"
  local reign = reigns.finish(world, empire, ruler, cause)
  local heir = reigns.begin(world, empire, birth and ruler, birth)
  local excess = world:empire_share(empire.size) - tuning.empires.safe_share
  local disputed = not overthrown and rng:chance(t.disputes * government.disputes * excess)
    and tuning.empires.split_factor > 0
  local event = world:emit("reign_ended", {
    empire = empire.id, ruler = ruler.id, heir = heir.id, since = ruler.began, last = world.turn - 1, cause = cause,
    kin = birth and birth.kin, gain = reign.gain, disputed = disputed, because = overthrown and overthrown.id,
  })
  if disputed and not empire.fell then world:split_empire(empire, nil, { cause = "succession", because = event.id }) end
end

define.system "successions" {
  doc = "Rulers die or are overthrown, and others follow.",
  after = "empire_splits", before = "empire_census",
  run = function(world, rng)
    for _, empire in ipairs(world:empires_living()) do
      local ruler = reigns.ruler_of(world, empire)
      if ruler and world.turn >= ruler._reign.last_turn then
        succeed(world, empire, ruler, rng)
      elseif not ruler and not empire.fell then
        reigns.begin(world, empire)
      end
    end
  end,
}
