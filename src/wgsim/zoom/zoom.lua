-- Makes a finer world of one region. The rules shape its land, and then the engine brings along all else.
local Sampling = require("wgsim.zoom.sampling")
local bring_lists = require("wgsim.zoom.lists")
local core = require("wgsim.core")
local events = require("wgsim.world.events")
local history = require("wgsim.past.history")
local pipeline = require("wgsim.run.pipeline")
local worlds = require("wgsim.world.world")

---@class Zoom
---@field world World
---@field frame Frame
---@field sampling Sampling
---@field sites table<integer, integer> for each of the parent's cells in the frame, the hex that takes what stood there
local Zoom = {}
Zoom.__index = Zoom

---@param cell integer of the parent
---@return integer cell its site, or else the nearest hex on the edge
---@return boolean inside
function Zoom:site(cell)
  if self.sites[cell] then return self.sites[cell], true end
  return (self.frame:middle(cell)), false
end

---@param worth Expr the best hex of each of the parent's is its site; of equals, the nearest to its middle
function Zoom:choose_sites(worth)
  local world, sampling = self.world, self.sampling
  local parts, score = world.all:group(sampling.source), world:snapshot(worth + sampling.nearness / 2)
  for _, cell in ipairs(sampling.covered) do self.sites[cell] = parts[cell]:best(score) end
end

---Fills each layer that the rules have not.
function Zoom:bring_layers()
  local world, parent, sampling, sites = self.world, self.frame.parent, self.sampling, {}
  for place, cell in ipairs(sampling.covered) do sites[place] = self.sites[cell] end
  local points = world:cells(sites)
  for _, rule in ipairs(world._ruleset.lists.layer) do
    local theirs = not world._stored[rule.name] and rule.type ~= "cell" and parent._stored[rule.name]
    local how = rule.zoom or rule.type == "number" and "smooth" or "area"
    if theirs then
      local cells = how == "point" and points or world.all
      cells:set(world[rule.name], how == "smooth" and sampling:smooth(theirs) or sampling:sample(theirs))
    end
  end
end

---@param zoom Zoom
---@return table data what hooks on `zoomed` are given
local function public_part(zoom)
  local sampling, frame = zoom.sampling, zoom.frame
  return {
    parent = frame.parent, factor = frame.factor,
    sample = function(value, cell) return sampling:sample(value, cell) end,
    smooth = function(value, among) return sampling:smooth(value, among) end,
    site = function(cell) return zoom:site(cell) end,
  }
end

---@param zoom Zoom
---@return table data what the hook that shapes the land is given
local function private_part(zoom)
  local data, sampling, frame = public_part(zoom), zoom.sampling, zoom.frame
  data.top, data.middles = frame.top, sampling.middles
  function data.middle(cell) return frame:middle(cell) end
  function data.detail(name, size, ridged) return sampling:detail(name, size, ridged) end
  function data.divide(theirs, ours)
    sampling:divide(theirs, ours)
    return sampling.source
  end
  function data.bring_the_rest(worth)
    zoom:choose_sites(worth)
    bring_lists(zoom)
    zoom:bring_layers()
  end
  return data
end

---The parent cannot be used afterwards: the two share its state.
---@param frame Frame
---@param warn fun(text: string)
---@return World
return function(frame, warn)
  local parent = frame.parent
  local settings = core.merged(parent._settings, {})
  settings.wrap = false
  local world = worlds.new(worlds.ruleset_of(parent), {
    columns = frame.columns, rows = frame.rows, seed = parent.seed, turn = parent.turn, given = settings, warn = warn,
    origin = frame:origin(),
  })
  local members = worlds.members(world)
  members.state, members._given, world._private.first_turn = parent.state, parent._given, parent.turn
  local zoom = setmetatable({ world = world, frame = frame, sampling = Sampling.new(world, frame), sites = {} }, Zoom)
  events.announce(world, "_zooming", private_part(zoom))
  events.announce(world, "zoomed", public_part(zoom))
  history.watch(world)
  pipeline.record_edits(world)
  return world
end
