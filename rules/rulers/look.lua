-- What a sweep and `wgsim explain` say of rulers.

define.measure "dynasties" { doc = "Those that ended in an overthrow or for want of an heir.", value = function(world)
  local count = 0
  for _, ruler in world.rulers:each() do
    if ruler.fate == "overthrow" or ruler.fate == "no_heir" then count = count + 1 end
  end
  return count
end }

define.explanation "ruler" {
  doc = "Who rules the hex.",
  before = "strength",
  lines = function(world, cell)
    local empire = world.empires[world.empire[cell]]
    local ruler, traits = empire and world.rulers[empire._ruler], {}
    if not ruler then return {} end
    for place, trait in ipairs(ruler.traits) do traits[place] = trait.name end
    local text = ("%s of the %s, since %d: %s")
      :format(ruler.name, ruler.dynasty, ruler.began, table.concat(traits, " and "))
    return { { "Ruler", text } }
  end,
}
