-- How provinces are shown, measured and explained.

define.view "provinces" { title = "Provinces", territories = {
  layer = "empire", list = "empires", parts = "province", legend = "Empires",
} }
define.label "provinces" {
  views = "provinces", before = "seas", list = "provinces", layer = "province", most = 600,
  fit = "beside", halo = "#faf4e4", smallest = 19, largest = 22,
}

define.measure "provinces" { doc = "Those that an empire owns.", value = function(world)
  local count = 0
  for _, province in world.provinces:each() do count = count + (world.empires[province.empire] and 1 or 0) end
  return count
end }

define.explanation "province" {
  doc = "The province of the hex, who owns it, and who did before.",
  before = "strength",
  lines = function(world, cell, asked)
    local province = world.provinces[world.province[cell]]
    if not province then return asked and { { "Province", "none" } } or {} end
    local function name(id) return world.empires[id] and (world.empires[id].name or "a forgotten realm") end
    local text = ("%s, owned by %s"):format(province.name or province.id, name(province.empire) or "nobody")
    if name(province.former) and province.taken then
      text = ("%s; it passed from %s in %d"):format(text, name(province.former), province.taken)
    end
    local holder = world.empire[cell]
    if holder > 0 and holder ~= province.empire then text = ("%s; %s holds this hex"):format(text, name(holder)) end
    return { { "Province", text } }
  end,
}
