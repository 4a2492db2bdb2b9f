-- Puts the rules of an ordered kind in the order that their `before` and `after` fields ask for.
local NONE = {}

---@param names any a name or a list of names
---@return string[]
local function as_list(names)
  return names == nil and NONE or type(names) == "table" and names or { names }
end

---@class OrderNode
---@field entry Entry
---@field needs OrderNode[] must run first
---@field followers OrderNode[] from other mods: they run as soon as they can after this
---@field waits? boolean it only says what it precedes, so it runs when that does
---@field state? "open"|"done"

---@param entries Entry[]
---@return OrderNode[]
local function link(entries)
  local nodes, named = {}, {}
  for index, entry in ipairs(entries) do
    nodes[index] = { entry = entry, needs = {}, followers = {} }
    named[entry.name] = nodes[index]
  end
  for _, node in ipairs(nodes) do
    for _, name in ipairs(as_list(node.entry.value.after)) do
      local earlier = named[name]
      node.needs[#node.needs + 1] = earlier
      if earlier and earlier.entry.place.mod ~= node.entry.place.mod then table.insert(earlier.followers, node) end
    end
    node.waits = #node.needs == 0 and #as_list(node.entry.value.before) > 0
  end
  for _, node in ipairs(nodes) do
    for _, name in ipairs(as_list(node.entry.value.before)) do
      if named[name] then table.insert(named[name].needs, node) end
    end
  end
  return nodes
end

---@param node OrderNode
---@return boolean
local function is_ready(node)
  for _, need in ipairs(node.needs) do
    if need.state ~= "done" and (need.state or not need.waits or #need.needs > 0) then return false end
  end
  return not node.state
end

---@param entries Entry[] in order of definition, removed ones too
---@return Entry[] sorted, Entry[]? cycle
return function(entries)
  local sorted, path, cycle = {}, {}, nil
  local function visit(node)
    if node.state == "open" and not cycle then
      cycle = {}
      for index = #path, 1, -1 do
        table.insert(cycle, path[index].entry)
        if path[index] == node then break end
      end
    end
    if node.state then return end
    node.state, path[#path + 1] = "open", node
    for _, need in ipairs(node.needs) do visit(need) end
    node.state, path[#path] = "done", nil
    table.insert(sorted, node.entry)
    for _, follower in ipairs(node.followers) do
      if is_ready(follower) then visit(follower) end
    end
  end
  local nodes = link(entries)
  for _, node in ipairs(nodes) do
    if not node.waits then visit(node) end
  end
  for _, node in ipairs(nodes) do visit(node) end
  return sorted, cycle
end
