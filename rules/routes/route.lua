-- Opens and closes routes, and keeps `traffic` and the towns in step with the list.
local arguments = require "common.arguments"

local routes = {}

---@alias Route Entry.routes

---@class Town
---@field _routes integer[]? the ids of its open routes
---@field _next_survey integer? the turn before which it seeks no route

---@param world World
---@param town Town
---@param id integer of one of its routes
---@return Town
function routes.far_end(world, town, id)
  local route = world.routes[id]
  return world.towns[route.from == town.id and route.to or route.from]
end

---Emits an event with what every tale of a route needs.
---@param world World
---@param event string
---@param route Route
---@param data table
function routes.announce(world, event, route, data)
  local town, other = world.towns[route.from], world.towns[route.to]
  data.route, data.by, data.hexes, data.goods, data.trade = route.id, route.kind, #route.path, route.goods, route.trade
  data.town, data.name, data.cell, data.population = town.id, town.name, town.cell, town.population
  data.other, data.other_name, data.empire = other.id, other.name, data.empire or town.empire
  world:emit(event, data)
end

---@param world World
---@param route table without its id
---@return Route
function routes.open(world, route)
  world.routes:add(route)
  for _, town in ipairs { world.towns[route.from], world.towns[route.to] } do
    town._routes = town._routes or {}
    table.insert(town._routes, route.id)
  end
  world:cells(route.path):set(world.traffic, world.traffic + 1)
  return route
end

---@param world World
---@param route Route
---@param data table for the event
local function close(world, route, data)
  for _, town in ipairs(route.beyond and {} or { world.towns[route.from], world.towns[route.to] }) do
    for place = #town._routes, 1, -1 do
      if town._routes[place] == route.id then table.remove(town._routes, place) end
    end
  end
  world:cells(route.path):set(world.traffic, world.traffic - 1)
  route.closed, route.blocked = world.turn, nil
  if not route.beyond then routes.announce(world, "route_closed", route, data) end
  route.trade = 0
end

define.hook "_abandoned_routes" {
  doc = "Closes the routes of a town that is abandoned.",
  on = "town_abandoned", after = "chronicle",
  run = function(world, event)
    local town = world.towns[event.town]
    while town._routes and town._routes[1] do
      close(world, world.routes[town._routes[1]], { cause = "ruin", ruin = town.id, because = event.id })
    end
    town.trade, world.trade[town.cell] = nil, 0
  end,
}

define.hook "_cut_routes" {
  doc = "Closes a road that has sunk, and a sea lane that has run dry.",
  on = "land_changed",
  run = function(world)
    local dry = world.surface.land & world.river:is(0) -- an imported lane may go up a river
    for _, route in world.routes:each() do
      local between = not route.closed and world:cells(route.path):slice(2, #route.path - 1)
      if between and between:first(route.kind == "road" and world.surface.water or dry) then
        close(world, route, { cause = "land" })
      end
    end
  end,
}

define.hook "_zoomed_routes" {
  on = "zoomed", run = function(world, zoom) require("routes.lazy.zoomed")(world, zoom) end,
}

define.action "routes_of" {
  doc = "world:routes_of(town) returns the ids of its open routes. Do not change the array.",
  run = function(world, town) return arguments.entry(world, "towns", town)._routes or {} end,
}

return routes
