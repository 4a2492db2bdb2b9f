-- The contact sheet: small pictures of several seeds, each drawn by the `thumbnail` rules.
local errors = require("wgsim.runtime.errors")
local limits = require("wgsim.runtime.limits")
local new_setup = require("wgsim.sweep.setup")
local running = require("wgsim.runtime.running")

local PAPER, INK = "#efe6d0", "#33291f"
local MAP_AREA, LONGEST_SIDE, SHORTEST_SIDE = 480 * 270, 960, 16
local GAP, CAPTION, TITLE, NARROWEST = 24, 36, 56, 150
local SHEET_SHAPE, ROW_HEIGHT = 3 / 2, math.sqrt(3) / 2

---@param plan WorldPlan
---@return integer width, integer height
local function map_size(plan)
  local shape = (plan.columns + 0.5) / ((plan.rows + 1 / 3) * ROW_HEIGHT)
  local width = math.min(math.sqrt(MAP_AREA * shape), LONGEST_SIDE, LONGEST_SIDE * shape)
  return math.max(math.floor(width), SHORTEST_SIDE), math.max(math.floor(width / shape), SHORTEST_SIDE)
end

---@param setup Setup
---@param seed integer
---@param canvas table
---@param box CanvasBox
local function draw_world(setup, seed, canvas, box)
  -- Loaded anew, in case a mod keeps state in its own variables.
  if setup:is_modded() then setup = new_setup(setup.request) end
  setup.ruleset.print = function() end
  local world = setup:world(seed)
  local map = canvas:map(world, box)
  canvas:group("map", function()
    for _, thumbnail in ipairs(setup.ruleset.lists.thumbnail) do running.rule(thumbnail, "draw", world, canvas, map) end
  end, box)
end

---@param staging Staging
---@param setup Setup
---@param seeds integer[]
---@param title string
---@param progress fun(format: string, ...: any)
return function(staging, setup, seeds, title, progress)
  local map_width, map_height = map_size(setup.plan)
  local step_x, step_y = math.max(map_width, NARROWEST) + GAP, map_height + CAPTION + GAP // 2
  -- Even one map, or none, leaves room for the title.
  local room = math.max(#seeds, 2)
  local across = math.min(room, math.ceil(math.sqrt(room * SHEET_SHAPE * step_y / step_x)))
  local width, height = GAP + across * step_x, TITLE + math.ceil(#seeds / across) * step_y
  require("wgsim.canvas.canvas").picture(staging, "matches.png", width, height, function(canvas)
    canvas:path { path = ("M0 0L%d 0L%d %dL0 %dZ"):format(width, width, height, height), fill = PAPER }
    local heading = { text = title, x = GAP, y = TITLE - GAP * 3 // 4, size = 26, color = INK }
    heading.size = heading.size * math.min(1, (width - 2 * GAP) / canvas:text_width(heading))
    canvas:text(heading)
    for index, seed in ipairs(seeds) do
      if limits.interrupted() then error(errors.failure({ { message = "interrupted" } }, limits.INTERRUPTED)) end
      progress("drawing %d of %d", index, #seeds)
      local x, y = GAP + (index - 1) % across * step_x, TITLE + (index - 1) // across * step_y
      draw_world(setup, seed, canvas, { x = x, y = y, width = map_width, height = map_height })
      local caption = "Seed " .. setup:seed_text(seed)
      canvas:text { text = caption, x = x, y = y + map_height + CAPTION * 2 // 3, size = 22, color = INK }
    end
  end)
end
