-- With --import, the map's provinces and religions are the world's provinces and faiths.
local losses = require "import.lazy.losses"

local districts = {}

---@param world World
---@param map table
---@param towns table<integer, table> the seated, by the file's id
---@param states table[] each with its `empire`
function districts.found_provinces(world, map, towns, states)
  local lands, empires, lost = world:cells(world.surface.land):group(map.province), {}, {}
  for _, state in ipairs(states) do empires[state.id] = state.empire end
  for _, given in ipairs(map.provinces) do
    local cells, seat = lands[given.id], towns[given.town] or given
    if cells then
      local cell = cells:best(-world.here:distance(seat.cell or cells[1]))
      local province = world:found_province(cells, { name = given.name, cell = cell })
      if empires[given.state] then world:give_province(province, empires[given.state]) end
      lands[given.id] = nil
    else
      lost[#lost + 1] = given.name
    end
  end
  losses.name(world, "provinces with no hex are left out", lost)
end

---A faith's holy town is the nearest of its own to where the file has it begin.
---@param world World
---@param map table
function districts.found_faiths(world, map)
  local lands, ids, lost, surplus = world:cells(world.surface.land):group(map.religion), {}, {}, {}
  for _, given in ipairs(map.religions) do
    local cells = lands[given.id]
    if cells and #world.faiths < rules.layer.faith.max then
      local towns, name = cells:where(world.townsfolk:gt(0)), given.name or ("Faith %d"):format(#world.faiths + 1)
      local faith = world.faiths:add {
        name = name, title = name, color = given.color, founded = world.turn, parent = ids[given.origin],
        cell = (#towns > 0 and towns or cells):best(-world.here:distance(given.cell or cells[1])),
        zeal = tuning.faiths.first_zeal, towns = #towns, peak = #towns,
      }
      cells:set(world.faith, faith.id)
      ids[given.id], lands[given.id] = faith.id, nil
    else
      table.insert(cells and surplus or lost, given.name or ("number %s"):format(given.id))
    end
  end
  losses.name(world, "religions with no hex are left out", lost)
  losses.name(world, "religions beyond the most that a world holds are left out", surplus)
end

return districts
