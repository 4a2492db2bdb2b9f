-- What the page needs to compare the starts.

local starts = {}

local MEASURES = { "worth", "land_worth", "nearest_rival", "nearest_land" }

---@param page Page
---@return table? as `WorldData.starts` in src/viewer/data.d.ts
function starts.describe(page)
  if not defined("list", "starts") or not defined("tuning", "fairness") then return nil end
  local layers, measures = page.layers, {}
  -- The summary and world.json have the same figures.
  local rows = defined("json_key", "fairness") and rules.json_key.fairness.value(page.world).starts
  for index, name in ipairs(rows and MEASURES or {}) do
    local values = {}
    for row, id in ipairs(page.kept.starts.ids) do values[row] = rows and rows[id] and rows[id][name] or false end
    measures[index] = { name = name, values = values }
  end
  local counted = { { layer = "resource", amounts = layers:named("amount") }, { layer = "terrain" },
    { layer = "plot" }, { layer = "feature" } }
  return {
    list = "starts", radius = tuning.fairness.radius, counted = counted, worth = layers:named("_worth"),
    measures = measures,
  }
end

return starts
