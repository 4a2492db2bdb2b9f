-- What other rules say about one empire taking another's hex. With the family `wars`, only an enemy's can be taken.
local odds = {}

define.kind "conquest_odds" { doc = "A factor in the chance that one empire takes a hex from another.", fields = {
  factor = { type = "function", doc = "`factor(attacker, defender, world)` returns 0 or more; 0 forbids it." },
} }

---@param world World
---@param attacker Empire
---@param defender Empire
---@return number
function odds.of(world, attacker, defender)
  local product = 1
  for _, rule in ipairs(rules.conquest_odds) do
    local factor = rule.factor(attacker, defender, world)
    if type(factor) ~= "number" or factor < 0 or factor ~= factor then
      fail(("a factor of the odds must be a number of 0 or more, not %s"):format(tostring(factor)), rule)
    end
    product = product * factor
  end
  return product
end

---@param world World
---@param living Empire[]
---@param border Cells
---@param jumps? table[] transfers that jumps may make
---@return table[] pairs each with `from` and `to`: those who may come to blows
local function meetings(world, living, border, jumps)
  local found = {}
  if not defined("family", "wars") then
    found = border:borders(world.empire)
    return table.move(jumps or {}, 1, #(jumps or {}), #found + 1, found)
  end
  for _, empire in ipairs(living) do
    if empire._enemies then
      for enemy in pairs(empire._enemies) do found[#found + 1] = { from = empire.id, to = enemy, value = 1 } end
    end
  end
  return found
end

---@alias Odds fun(winner: Expr, loser: Expr): Expr

---@type Odds
local function even(winner) return winner:gt(0) * 1 end

---@param world World
---@param living Empire[]
---@param border Cells
---@param jumps? table[]
---@return Odds odds for ids of empires, or of none
function odds.now(world, living, border, jumps)
  if #rules.conquest_odds == 0 and not defined("family", "wars") then return even end
  local rows, empires = meetings(world, living, border, jumps), world.empires
  for _, row in ipairs(#rules.conquest_odds > 0 and rows or {}) do
    local attacker, defender = empires[row.from], empires[row.to]
    row.value = attacker and defender and odds.of(world, attacker, defender) or 0
  end
  local between = world:_lookup_pairs("conquest odds", rows)
  return function(winner, loser) return where(loser:is(0), 1, between:at(winner, loser)) end
end

return odds
