-- The end of the empires' turn, and of the run.
local ledger = require "empires.ledger"
local naming = require "empires.naming"
local register = require "empires.register"
local survey = require "empires.survey"
local wars = require "empires.wars"

local MOST_LISTED = 5

---@param world World
local function crown_the_great(world)
  for _, empire in ipairs(register.living(world)) do
    local share, former = register.share(world, empire), empire.title
    if share >= tuning.empires.great_share and not empire.great and not empire._named then
      local kind = naming.culture_type(world, empire)
      naming.entitle(empire, kind and kind.great_title or empire.government and empire.government.great_title
        or tuning.empire_titles.great)
      empire.great = world.turn
      world:emit("empire_great", {
        empire = empire.id, cell = empire.cell, hexes = empire.size, share = share, former = former, cause = "size",
      })
    end
  end
end

define.system "empire_census" {
  doc = "Brings the list up to date with what scripts wrote, ends quiet wars, and gives out great titles.",
  after = "empire_splits",
  run = function(world)
    ledger.reconcile(world)
    if not survey.is_due(world) then return end
    if not defined("family", "wars") then wars.end_the_quiet(world) end
    for _, empire in ipairs(register.living(world)) do register.weigh(world, empire) end
    crown_the_great(world)
  end,
}

define.hook "_last_empire_census" {
  doc = "Makes the list true to whatever scripts wrote since the last census.",
  on = "finished",
  run = ledger.reconcile,
}

define.hook "_edited_empires" {
  doc = "Land that sinks has no owner, and what a mod wrote on opening a save is in the list before the next save.",
  on = { "land_changed", "_edited" },
  run = function(world)
    survey.land(world)
    ledger.reconcile(world)
  end,
}

define.hook "_zoomed_empires" {
  on = "zoomed", run = function(world, zoom) require("empires.lazy.zoomed")(world, zoom) end,
}

define.summary "empires" {
  after = "cultures",
  lines = function(world)
    local living, shown, land = register.living(world), {}, world:count(world.surface.land)
    if #world.empires == 0 then return { { "Empires", "none" } } end
    table.sort(living, function(a, b) return a.size > b.size end)
    for place = 1, math.min(#living, MOST_LISTED) do
      local percent = 100 * living[place].size / math.max(land, 1)
      shown[place] = ("%s %s%%"):format(living[place].name, percent < 0.5 and "<1" or round(percent))
    end
    local fallen = #world.empires - #living
    if register.state(world).scale then -- a zoom has left most of them behind
      fallen = 0
      for _, empire in world.empires:each() do fallen = fallen + (empire.fell and 1 or 0) end
    end
    local text = ("%d living, %d fallen"):format(#living, fallen)
    return { { "Empires", #shown > 0 and text .. "; most land: " .. table.concat(shown, ", ") or text } }
  end,
}
