-- A disaster that `travels` goes along the routes of the towns that it is in, unless war has blocked them.
local routes = require "routes.route"

define.hook "contagion" {
  doc = "Carries plague from town to town.",
  on = "town_suffers",
  run = function(world, event, rng)
    local town, travels = world.towns[event.town], event.disaster.towns.travels
    if travels > 0 and town._routes then
      for _, id in ipairs(town._routes) do
        local route = world.routes[id]
        if not route.blocked and rng:chance(travels) then
          world:strike_town(routes.far_end(world, town, id), event.disaster, { source = town.id, by = route.kind })
        end
      end
    end
  end,
}
