-- The end of the empires' turn, and of the run.
local ledger = require "empires.ledger"
local roll = require "empires.roll"
local survey = require "empires.survey"
local wars = require "empires.wars"

local MOST_LISTED = 5

---@param world World
local function crown_the_great(world)
  local state = roll.state(world)
  local least, great = tuning.empires.great_share * state.land, {}
  for _, id in ipairs(state.living) do
    local empire = world.empires[id]
    if empire.size >= least and not empire.great and not empire._named then great[#great + 1] = empire end
  end
  for _, empire in ipairs(great) do
    local kind, former = roll.culture_type(world, empire), empire.title
    empire.title = roll.titled(kind and kind.great_title or tuning.empire_titles.great, empire.name)
    empire.great = world.turn
    world:emit("empire_great", {
      empire = empire.id, cell = empire.cell, hexes = empire.size, share = roll.share(world, empire), former = former,
      cause = "size",
    })
  end
end

define.system "empire_census" {
  doc = "Brings the list up to date with what scripts wrote, ends quiet wars, and gives out great titles.",
  after = "empire_splits",
  run = function(world)
    ledger.reconcile(world)
    if not survey.is_due(world) then return end
    wars.end_the_quiet(world)
    crown_the_great(world)
  end,
}

define.hook "_last_empire_census" {
  doc = "Makes the list true to whatever scripts wrote since the last census.",
  on = "finished",
  run = function(world)
    ledger.resume(world)
    ledger.preview(world)
  end,
}

define.summary "empires" {
  after = "cultures",
  lines = function(world)
    local living, shown = {}, {}
    for _, empire in ipairs(world.empires) do living[#living + 1] = not empire.fell and empire or nil end
    if #world.empires == 0 then return { { "Empires", "none" } } end
    table.sort(living, function(a, b) return a.size > b.size end)
    for place = 1, math.min(#living, MOST_LISTED) do
      local percent = 100 * roll.share(world, living[place])
      shown[place] = ("%s %s%%"):format(living[place].name, percent < 0.5 and "<1" or round(percent))
    end
    local text = ("%d living, %d fallen"):format(#living, #world.empires - #living)
    return { { "Empires", #shown > 0 and text .. "; most land: " .. table.concat(shown, ", ") or text } }
  end,
}
