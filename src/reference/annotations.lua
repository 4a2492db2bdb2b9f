-- Reads the LuaLS definitions of the script API into the fields that the playground's editor offers.

---@param text string
---@param separator string
---@return string[] parts split only outside brackets
local function split(text, separator)
  local hide = function(inner) return ("_"):rep(#inner) end
  local masked, parts = text:gsub("%b{}", hide):gsub("%b()", hide):gsub("%b<>", hide), {}
  for from, to in masked:gmatch("()[^" .. separator .. "]+()") do
    ---@cast from any
    parts[#parts + 1] = text:sub(from, to - 1)
  end
  return parts
end

---@param text string a type, and then what is said of it
---@return string type, string? doc
local function type_and_doc(text)
  local words, count = split(text, " "), 1
  while words[count + 1] and words[count]:find("[:,]$") do count = count + 1 end
  local doc = table.concat(words, " ", count + 1):gsub("^# ", "")
  return table.concat(words, " ", 1, count), doc ~= "" and doc or nil
end

---@param text string
---@param name? string
---@param doc? string
---@return Offer
local function offer_of(text, name, doc)
  local offer, options = { type = "any", text = text, name = name, doc = doc }, split(text, "|")
  if text:find("^fun%(") then
    offer.type, offer.method = "function", text:find("^fun%(self") and true
  elseif #options > 1 then
    offer.type, offer.options = "either", {}
    for index, option in ipairs(options) do offer.options[index] = offer_of(option) end
  elseif text:find("^%b{}$") then
    offer.type, offer.fields = "record", {}
    for index, field in ipairs(split(text:sub(2, -2), ",")) do
      local key, holds = field:match("([%w_]+)%??: (.-) *$")
      offer.fields[index] = offer_of(holds, key)
    end
  elseif text:find('^"') then
    offer.type, offer.values = "choice", { text:sub(2, -2) }
  elseif text == "Condition" or text == "boolean" then
    offer.type = text:lower()
  elseif text:find("^%u[%w.]*%??$") then
    offer.type, offer.of = "class", text:match("[%w.]+")
  end
  return offer
end

---What the comments above a declaration have said so far.
---@class Preamble
---@field words string[]
---@field params Offer[]
---@field returns Offer[]
---@field class? string
---@field about? string the doc of that class

---@param preamble Preamble
---@return string?
local function doc_of(preamble)
  return preamble.words[1] and table.concat(preamble.words, " ")
end

---@param name string
---@param params string as in the declaration
---@param preamble Preamble
---@return Offer
local function function_of(name, params, preamble)
  local returned = {}
  for index, offer in ipairs(preamble.returns) do returned[index] = offer.text end
  return {
    name = name, type = "function", doc = doc_of(preamble), params = preamble.params, returns = preamble.returns[1],
    text = ("(%s)%s"):format(params, returned[1] and ": " .. table.concat(returned, ", ") or ""),
  }
end

---@param text string
---@return table<string, { parents: string[], fields: Offer[] }> classes, Offer[] globals
return function(text)
  local classes, globals, class, preamble = {}, {}, {}, nil ---@type table, Offer[], table, any
  for line in text:gmatch("[^\n]*") do
    preamble = line ~= "" and preamble or { words = {}, params = {}, returns = {} }
    local tag, rest = line:match("^%-%-%-@(%a+) (.*)")
    local name, declared = (rest or ""):match("^([%a.][%w_.]*)%?? (.*)")
    local owner, method, params = line:match("^function (%w-):?([%l_]+)%((.*)%)")
    if tag == "class" then
      local own, parents = rest:gsub("^%(partial%) ", ""):match("^([%w.]+):?(.*)")
      class = classes[own] or { parents = split(parents:gsub(" ", ""), ","), fields = {} }
      classes[own], preamble.class, preamble.about, preamble.words = class, own, doc_of(preamble), {}
    elseif tag == "field" then
      local holds, doc = type_and_doc(declared or "any")
      class.fields[#class.fields + 1], preamble.words = name and offer_of(holds, name, doc or doc_of(preamble)), {}
    elseif tag == "param" then
      local holds, doc = type_and_doc(declared)
      table.insert(preamble.params, offer_of(holds, name, doc))
    elseif tag == "return" then
      table.insert(preamble.returns, offer_of((type_and_doc(rest))))
    elseif method then
      local offer = function_of(method, params, preamble)
      offer.method = owner ~= "" or nil
      table.insert(offer.method and classes[owner].fields or globals, offer)
    elseif line:find("^[%l_]+ = ") then
      local offer = offer_of(preamble.class or "any", line:match("^[%l_]+"), preamble.about or doc_of(preamble))
      globals[#globals + 1], offer.text = offer, nil
    elseif line:find("^%-%-%-[^@|]") then
      table.insert(preamble.words, line:sub(4))
    end
  end
  return classes, globals
end
