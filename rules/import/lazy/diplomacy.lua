-- With --import, the map's states keep their governments, wars, lords and allies.
local losses = require "import.lazy.losses"
local rule_named = require "import.lazy.rule_named"

local diplomacy = {}

-- For the generator's forms that no government is named after.
local NEAREST = {
  Khanate = "horde", Khaganate = "horde", Ulus = "horde", Union = "confederacy", Anarchy = "confederacy",
  Theocracy = "republic",
}

---@param world World
---@param states table[] each with its `empire`
function diplomacy.govern(world, states)
  local changed = {}
  for _, state in ipairs(states) do
    local own = rule_named("government", state.form_name) or rule_named("government", NEAREST[state.form_name])
      or rule_named("government", state.form)
    if not own then changed[#changed + 1] = state.form end
    state.empire.government = own or rule_named("government", NEAREST[state.form]) or state.empire.government
  end
  losses.name(world, "forms of state that no government matches gave way to ours", changed)
end

---Either state's word is enough, since an edited file may have only one.
---@param a table a state
---@param b table
---@param relation string of `a` to `b`
---@param inverse? string of `b` to `a`, if that differs
---@return boolean
local function are(a, b, relation, inverse)
  return a.relations[b.id] == relation or b.relations[a.id] == (inverse or relation)
end

---Another state joins a side if it is the enemy of everyone on the other.
---@param world World
---@param states table[]
---@param attacker table
---@param defender table
---@param name? string
local function begin_war(world, states, attacker, defender, name)
  local war = are(attacker, defender, "Enemy") and world:declare_war(attacker.empire, defender.empire)
  if not war then return end
  if name then
    war._named_after = nil
    world:rename(war, name)
  end
  local sides = { [1] = { attacker }, [-1] = { defender } }
  for _, state in ipairs(states) do
    for side, members in pairs(sides) do
      local hostile = true
      for _, other in ipairs(sides[-side]) do hostile = hostile and are(state, other, "Enemy") end
      if hostile and require("wars.war").join(world, war, state.empire, side) then table.insert(members, state) end
    end
  end
end

---Wars come before treaties, or allies would join that the file keeps out.
---@param world World
---@param states table[] each with its `empire`
function diplomacy.relate(world, states)
  local by_id = {}
  for _, state in ipairs(states) do by_id[state.id] = state end
  for _, state in ipairs(states) do
    for _, war in ipairs(state.wars) do
      local attacker, defender = by_id[war.attacker], by_id[war.defender]
      if attacker and defender then begin_war(world, states, attacker, defender, war.name) end
    end
  end
  local function each_pair(act)
    for place, a in ipairs(states) do
      for later = place + 1, #states do act(a, states[later]) end
    end
  end
  each_pair(function(a, b) begin_war(world, states, a, b) end)
  local refused = {}
  each_pair(function(a, b)
    if are(b, a, "Suzerain", "Vassal") then a, b = b, a end
    local kind = are(a, b, "Suzerain", "Vassal") and "vassalage" or are(a, b, "Ally") and "alliance"
    if kind and not (defined("treaty_kind", kind) and world:make_treaty(kind, a.empire, b.empire)) then
      refused[#refused + 1] = ("%s and %s"):format(a.empire.name, b.empire.name)
    end
  end)
  losses.name(world, "treaties that cannot stand are left out", refused)
end

return diplomacy
