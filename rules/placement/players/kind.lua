-- Players that a script declares, and what is refused before any land is made.
local places = require "placement.players.places"
local symmetry = require "placement.lib.symmetry"

local share = { type = "number", min = 0, max = 1 }

define.kind "player" {
  doc = "One of those who get a start. Declared players take the first places.",
  fields = {
    title = { type = "string", optional = true, doc = "The name of its start and of its empire." },
    capital = { type = "string", optional = true, doc = "The name of its first city." },
    color = { type = "color", optional = true, doc = "Its colour on the map." },
    team = { type = "integer", min = 1, max = 1000, optional = true, doc = "Its side. Allies start near each other." },
    at = { type = "either", optional = true, doc = "Its hex: `{ x, y }`, or `{ u = 0.4, v = 0.3 }` for any size.",
      options = {
        { type = "record", fields = { u = share, v = share } },
        { type = "list", of = { type = "integer", min = 0 }, min = 2, max = 2 },
      } },
    on = { type = "condition", optional = true, doc = "A demand on its hex: met, or the world is refused." },
    prefers = { type = "condition", optional = true, doc = "A bias for its hex: met where it fairly can be." },
  },
}

---@param world World
local function check_numbers(world)
  local players, declared, by_landmass = world.settings.players, #rules.player, 0
  if players < declared then
    fail(("`players` is %d, but %d are declared: raise it, or leave it unset"):format(players, declared),
      rules.player[players + 1])
  end
  for _, count in ipairs(tuning.regions.players) do by_landmass = by_landmass + count end
  if by_landmass > 0 and (by_landmass ~= players or symmetry.kind(world)) then
    fail(("tuning.regions.players deals %d players to the landmasses: that needs players=%d and symmetry=none")
      :format(by_landmass, by_landmass), tuning.regions)
  end
end

---@param world World
local function check_teams(world)
  local players, teams, members = world.settings.players, world.settings.teams, {}
  if teams == 0 then return end
  if players % teams ~= 0 or players == 0 then
    local fewer = players // teams * teams
    fail(("%d players do not divide into %d teams: %s%d would"):format(players, teams,
      fewer > 0 and fewer .. " or " or "", fewer + teams))
  end
  for _, player in ipairs(rules.player) do
    local team = player.team
    if team then members[team] = (members[team] or 0) + 1 end
    if team and team > teams then
      fail(("player %q is in team %d, but `teams` is %d: raise it"):format(player.name, team, teams), player)
    elseif team and members[team] > players // teams then
      fail(("player %q does not fit in team %d, which has %d places: players=%d would make room")
        :format(player.name, team, players // teams, members[team] * teams), player)
    end
  end
end

---@param world World
local function check_symmetry(world)
  local kind, columns, rows = symmetry.kind(world), world.columns, world.rows
  if kind == "turn" and rows % 2 == 1 then
    fail(("symmetry=turn needs an even height: --size %dx%d would do"):format(columns, rows + 1))
  elseif kind == "mirror" and not world.wrap and rows % 2 == 0 then
    fail(("symmetry=mirror needs a map that wraps, or an odd height: --size %dx%d would do"):format(columns, rows + 1))
  end
  if kind then
    for _, name in ipairs({ "players", "city_states" }) do
      local count = world.settings[name]
      if count % 2 == 1 then
        fail(("a symmetric map needs an even number of %s: %d or %d would do"):format(name, count - 1, count + 1))
      end
    end
  end
end

define.stage "_check_players" {
  before = "elevation",
  run = function(world)
    check_numbers(world)
    check_teams(world)
    check_symmetry(world)
    places.asked(world)
  end,
}
