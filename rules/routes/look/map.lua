-- Roads and sea lanes. The `trade` view draws each as wide as its trade.

local ROAD, LANE = "#6b4526", "#e9f3f2"

define.view "trade" { title = "Trade", before = "height" }

---@param kind string
---@return fun(route: Route): boolean
local function only(kind)
  return function(route) return route.kind == kind end
end

---@param kind string
---@return fun(route: Route): table|false
local function by_trade(kind)
  return function(route) return route.kind == kind and { width = 1.5 + round(clamp(route.trade or 0, 0, 8)) } end
end

local POLITICAL = { "empires", "faiths" }

define.line "sea_lanes" {
  views = POLITICAL, list = "routes", style = only "sea", color = LANE, width = 1.3, opacity = 0.4, dashes = { 5, 7 },
  legend = "Sea lane",
}
define.line "roads" {
  views = { "terrain", table.unpack(POLITICAL) }, list = "routes", style = only "road", color = ROAD, width = 1.7,
  opacity = 0.7, legend = "Road",
}
define.line "sea_trade" {
  views = "trade", list = "routes", style = by_trade "sea", color = LANE, opacity = 0.8, legend = "Trade by sea",
}
define.line "road_trade" {
  views = "trade", list = "routes", style = by_trade "road", color = "#a8321e", opacity = 0.9, legend = "Trade by road",
}
