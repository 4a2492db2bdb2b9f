-- Who is at war, and who is bound to whom. Lines join capitals.

define.view "wars" { title = "Wars and alliances", territories = { layer = "empire", list = "empires", tint = false } }

define.paint "defenders" {
  views = "wars", after = "parchment", list = "wars", ids = "defenders", color = "#f0b429", opacity = 0.6,
  legend = "Defending",
}
define.paint "attackers" {
  views = "wars", after = "defenders", list = "wars", ids = "attackers", color = "#d2452f", opacity = 0.55,
  legend = "Attacking (orange: both)",
}

---@param world World
---@param first integer an empire's id
---@param second integer
---@return integer[]? cells their capitals
local function between(world, first, second)
  local a, b = world.empires[first], world.empires[second]
  local from, to = a and a.cell, b and b.cell
  return from and to and { from, to }
end

local BONDS = {
  alliance = { color = "#1c4fd0", legend = "Alliance" },
  vassalage = { color = "#6a1b9a", dashes = { 12, 9 }, legend = "Lord and vassal" },
}

define.line "treaties" {
  views = "wars", list = "treaties", width = 5, opacity = 0.9,
  path = function(treaty, world) return BONDS[treaty.kind] and between(world, table.unpack(treaty.parties)) end,
  style = function(treaty) return BONDS[treaty.kind] end,
}
define.line "wars" {
  views = "wars", after = "treaties", list = "wars", color = "#8c1007", width = 7, legend = "War, between its leaders",
  path = function(war, world) return between(world, war.attackers[1], war.defenders[1]) end,
}

define.mark "wars" {
  views = "wars", list = "wars", symbol = "flame", color = "#e8613c", size = 1.2, min_pixels = 26,
  legend = "Where a war began",
  style = function(war) return not war.ended and { rank = 600, label = war.name } end,
}
