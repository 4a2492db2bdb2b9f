-- The kinds of rule that the engine itself runs, and the few rules that it relies on.
local MAX_WHOLE = 1 << 24

---@param type string
---@param doc string
---@param more? table
---@return Spec
local function optional(type, doc, more)
  local spec = more or {}
  spec.type, spec.doc, spec.optional = type, doc, spec.default == nil or nil
  return spec
end

---@param doc string
---@return Spec
local function callback(doc)
  return { type = "function", doc = doc }
end

---@param layer Rule
---@return string?
local function check_layer(layer)
  local ways = (layer.type and 1 or 0) + (layer.of and 1 or 0) + (layer.names and 1 or 0)
  if ways > 1 or ways == 0 and not layer.value then return 'it needs exactly one of "type", "of" and "names"' end
  if layer.type == "integer" and layer.min > layer.max then return "min is above max" end
end

---@param setting Rule
---@return string?
local function check_setting(setting)
  if setting.type == "choice" and not setting.values then return 'a choice needs its "values"' end
  if setting.name == "size" or setting.name == "turns" then return "that name belongs to a command-line option" end
end

---@param list Rule
---@return string?
local function check_list(list)
  if not list.recorded and (next(list.fields) or list.most) then return '"fields" and "most" need recorded = true' end
  if (list.most == nil) ~= (list.importance == nil) then return '"most" and "importance" go together' end
  for name, field in pairs(list.fields) do
    if name == "id" or name == "forgotten" then return ('the field "%s" is the engine\'s'):format(name) end
    if type(field) == "table" and field.within and field.type ~= "number" and field.type ~= "integer" then
      return ('the field "%s" has "within", so its type must be number or integer'):format(name)
    end
  end
end

local FIELD_TYPES = { "string", "number", "integer", "boolean", "cell", "rule", "table" }
local ENTRY_FIELD = { type = "record", fields = {
  doc = optional("string", "What it holds."),
  type = optional("choice", "Its type.", { values = FIELD_TYPES }),
  list = optional("rule", "It holds an id of this list, or 0; a `table` holds several.", { of = "list", weak = true }),
  required = optional("boolean", "Whether every entry must have it."),
  recorded = optional("boolean", "Whether a past year has it.", { default = true }),
  within = optional("number", "The share by which a past year may have it wrong.", { min = 0, max = 1 }),
  counts = optional("rule", "In a past year, it is the entry's hexes in this layer.", { of = "layer" }),
  name_of = optional("function", "`name_of(entry, world)` returns the entry whose name it holds, for a rename."),
} }

local KINDS = {
  { "kind", "A kind of rule.", {
    fields = optional("table", "The specification of each field, by name.", { default = {} }),
    ordered = optional("boolean", "Gives its rules `before` and `after`.", { default = false }),
    check = optional("function", "`check(rule)` returns a complaint, or nothing."),
  } },
  { "stage", "A step of generation, run once.", { run = callback("`run(world, rng)`") }, ordered = true },
  { "system", "A step of every turn.", {
    run = callback("`run(world, rng)`"),
    every = optional("integer", "It runs on turns that are multiples of this.",
      { min = 1, max = 1000000, default = 1 }),
  }, ordered = true },
  { "event", "Something that `world:emit` can announce.", {} },
  { "hook", "Runs when an event is announced.", {
    on = { type = "list", of = { type = "rule", of = "event", weak = true }, doc = "The events that it hears." },
    run = callback("`run(world, event, rng)`"),
    turn = optional("integer", "Only on this turn.", { min = 0 }),
    every = optional("integer", "Only on turns that are multiples of this.", { min = 1 }),
    _hears = optional("function", "`_hears(name, world)` narrows `any`. It is asked once for each event."),
  }, ordered = true },
  { "action", "A method of the world, for scripts to call.", { run = callback("`run(world, ...)`") } },
  { "layer", "One value for every hex.", {
    type = optional("choice", "What it holds.", { values = { "integer", "number", "boolean", "cell" } }),
    min = optional("integer", "The least whole number.", { min = -MAX_WHOLE, max = MAX_WHOLE, default = -MAX_WHOLE }),
    max = optional("integer", "The greatest whole number.", { min = -MAX_WHOLE, max = MAX_WHOLE, default = MAX_WHOLE }),
    of = optional("rule", "It holds rules of this kind.", { of = "kind" }),
    optional = optional("boolean", 'With `of`: it may also hold "none".', { default = false }),
    names = optional("list", "It holds one of these strings.", { of = "string", min = 1 }),
    list = optional("rule", "It holds ids of this list's entries, whose fields expressions can then read.",
      { of = "list", weak = true }),
    default = optional("any", "The starting value."),
    export = optional("boolean", "Whether exports hold it.", { default = true }),
    changes = optional("boolean", "Whether turns change it.", { default = false }),
    zoom = optional("choice", "How a zoom fills it. By default a `number` is smooth, and any other an area.",
      { values = { "area", "smooth", "point" } }),
    value = optional("function", "`value(world)` returns an expression that it stands for, in place of storage."),
  }, check = check_layer },
  { "list", "A list of tables in the world.", {
    export = optional("boolean", "Whether world.json holds it.", { default = true }),
    recorded = optional("boolean", "Whether its ids are fixed, and its past is kept.", { default = false }),
    fields = optional("map", "With `recorded`: the type or the declaration of each field, by name.", {
      default = {}, of = { type = "either", options = { ENTRY_FIELD, { type = "choice", values = FIELD_TYPES } } },
    }),
    most = optional("function", "With `importance`: `most(world)` returns how many entries it remembers."),
    importance = optional("function", "`importance(entry, world)` returns a number, or `nil` for one that must stay."),
  }, check = check_list },
  { "tuning", "Named numbers for other rules to read. It may have any fields.", {} },
  { "setting", "A value that `--set` can give.", {
    type = {
      type = "choice", values = { "boolean", "integer", "number", "percent", "choice", "text" }, doc = "Its type.",
    },
    default = { type = "any", doc = "A value, or `function(world)` that returns one when it is first read." },
    min = optional("number", "The least value."),
    max = optional("number", "The greatest value."),
    values = optional("either", "The choices, or a function that returns them.", {
      options = { "function", { type = "list", of = "string" } },
    }),
    parse = optional("function", "`parse(text)` returns the value, or `nil` and what is allowed."),
    _one_run = optional("boolean", "Whether a resume forgets the value that was given."),
    _settle = optional("function", "Returns what a new world's settings imply, or `nil` and a fault."),
  }, check = check_setting },
  { "size", "A name for `--size`.", {
    width = { type = "integer", min = 1, doc = "Columns." },
    height = { type = "integer", min = 1, doc = "Rows." },
  } },
  { "export", "A name for `--export`.", {
    write = callback("`write(world, out)`"),
    default = optional("boolean", "Whether it is written unasked.", { default = false }),
    early = optional("boolean", "Whether it is written before the event `finished`.", { default = false }),
    check = optional("function", "`check(world)` runs before generation, to `fail` early."),
    _pdf = optional("boolean", "Whether it writes a PDF, which not every host can."),
  } },
  { "measure", "A column of `wgsim sweep`, or one for each rule of a kind.", {
    value = callback("`value(world)` returns the cell; with `of`, a table of numbers by the rules' names."),
    of = optional("rule", "It has a column for each rule of this kind.", { of = "kind" }),
    only = optional("function", "With `of`: `only(rule)` says whether that rule has a column."),
    summed = optional("boolean", "It is taken after every turn, and added up.", { default = false }),
  }, ordered = true },
  { "thumbnail", "A coat of each small map on a sweep's contact sheet.", {
    draw = callback("`draw(world, canvas, map)`"),
  }, ordered = true },
  { "explanation", "A topic of `wgsim explain`.", {
    lines = callback("`lines(world, cell, topic)` returns a list of `{ label, text, rule }`; a rule adds its file "
      .. "and line. `topic` is set if the user asked for this explanation by name."),
    about = optional("function", "`about(world, cell, name)` does the same for a name that was asked about."),
  }, ordered = true },
  { "summary", "Lines for the end of a run.", {
    lines = callback("`lines(world)` returns a list of `{ label, text }`."),
  }, ordered = true },
}

local EVENTS = {
  { "generated", "Every stage has run." },
  { "turn", "A turn has ended." },
  { "resumed", "A save has been opened, and no turn has run since." },
  { "renamed", "An `entry` of a `list` lost its `former` name. What a hook assigns to entries holds for all years." },
  { "zoomed", "`wgsim zoom` has made this world from a `parent`, finer by a `factor`." },
  { "_zooming", "A zoom needs its land." },
  { "_edited", "A mod has heard `resumed`." },
  { "finished", "The last turn has ended, and the exports come next." },
  { "any", "For hooks: every event that rules emit." },
}

---@param registry Registry
return function(registry)
  for _, kind in ipairs(KINDS) do
    local value = { doc = kind[2], fields = kind[3], ordered = kind.ordered, check = kind.check }
    registry:define("kind", kind[1], value, {})
  end
  for _, event in ipairs(EVENTS) do registry:define("event", event[1], { doc = event[2] }, {}) end
  registry:define("setting", "wrap", {
    doc = "Join the east and west edges. Off for a heightmap, and for under 60 degrees of latitude.",
    type = "boolean",
    default = function(world) return not world.heightmap end,
  }, {})
end
