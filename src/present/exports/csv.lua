-- hexes.csv: one row for each hex.
local hexes = require("exports.hexes")
local names = require("exports.names")

---A spreadsheet would run a cell that starts like a formula, so such a cell gets an apostrophe.
---@param name any
---@return string
local function quote(name)
  local text = names.as_text(name)
  if text:find("^[=+@\t\r-]") then text = "'" .. text end
  return text:find('[",\r\n]') and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param name string
---@param ids Expr
---@param entries List
---@return Column
local function names_column(name, ids, entries)
  local quoted = {}
  for id, entry in entries:each() do quoted[id] = quote(entry.name or "") end
  return { name = name, texts = function(cells)
    local values = cells:values(ids)
    for index = 1, #values do values[index] = quoted[values[index]] or "" end
    return values
  end }
end

---@param world World
---@return Column[]
local function columns_of(world)
  local columns, sites = {}, {}
  for name, expr in pairs { cell = world.here, x = world.x, y = world.y } do
    columns[#columns + 1] = { name = name, texts = function(cells) return cells:values(expr) end }
  end
  for _, column in ipairs(hexes.columns(world, quote)) do columns[#columns + 1] = column end
  for layer, list in pairs(hexes.id_layers()) do
    -- A mod's own layer keeps its name.
    if not (defined("layer", layer .. "_name") and rules.layer[layer .. "_name"].export) then
      columns[#columns + 1] = names_column(layer .. "_name", world[layer], world[list])
    end
  end
  for _, site in ipairs(hexes.sites(world)) do sites[site.cell] = sites[site.cell] or site end
  for _, field in ipairs { "kind", "name" } do
    columns[#columns + 1] = { name = "site_" .. field, texts = function(cells)
      local values = cells:array()
      for index, cell in ipairs(values) do values[index] = sites[cell] and quote(sites[cell][field]) or "" end
      return values
    end }
  end
  return columns
end

define.export "csv" {
  doc = "hexes.csv: one row for each hex, for spreadsheets.",
  check = function() names.refuse_clashes("hexes.csv", "culture_name empire_name site_kind site_name", { "layer" }) end,
  write = function(world, out)
    local file, columns, row = out:file("hexes.csv"), columns_of(world), {}
    for index, column in ipairs(columns) do row[index] = column.name end
    file:write(table.concat(row, ","), "\n")
    for cells in hexes.pieces(world) do
      local texts, lines = {}, {}
      for index, column in ipairs(columns) do texts[index] = column.texts(cells) end
      for place = 1, #cells do
        for index = 1, #texts do row[index] = texts[index][place] end
        lines[place] = table.concat(row, ",")
      end
      file:write(table.concat(lines, "\n"), "\n")
    end
    out:note("hexes.csv leaves out the events, and all of cultures, empires and sites but their names")
  end,
}
