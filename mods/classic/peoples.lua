-- There are no towns, and so no routes, faiths, famine or plague; and no rulers.
for kind, names in pairs {
  stage = { "first_towns" },
  system = { "town_census", "outbreak_ends", "route_survey", "successions", "faiths" },
  hook = { "founders" },
} do
  for _, name in ipairs(names) do
    if defined(kind, name) then remove[kind](name) end
  end
end
