-- Path data for plain shapes.

local shapes = {}

---@param ... number the x and y of each point
---@return string
function shapes.line(...)
  local numbers = {}
  for i, value in ipairs { ... } do numbers[i] = ("%.1f"):format(value) end
  return "M" .. table.concat(numbers, " ")
end

---@param ... number the x and y of each corner
---@return string
function shapes.polygon(...)
  return shapes.line(...) .. "Z"
end

---@param box CanvasBox
---@param grow number pixels added on every side
---@return string
function shapes.rectangle(box, grow)
  local left, top, right, bottom = box.x - grow, box.y - grow, box.x + box.width + grow, box.y + box.height + grow
  return shapes.polygon(left, top, right, top, right, bottom, left, bottom)
end

---@param x number
---@param y number
---@param radius number
---@param corners integer
---@return string
function shapes.regular(x, y, radius, corners)
  local numbers = {}
  for corner = 1, corners do
    local angle = corner / corners * 2 * math.pi
    numbers[2 * corner - 1], numbers[2 * corner] = x + radius * math.sin(angle), y - radius * math.cos(angle)
  end
  return shapes.polygon(table.unpack(numbers))
end

---A rule that swells towards a lozenge at its middle.
---@param x number
---@param y number
---@param reach number to each side
---@param height number
---@return string
function shapes.flourish(x, y, reach, height)
  local path = shapes.polygon(x - height * 1.6, y, x, y - height, x + height * 1.6, y, x, y + height)
  for side = -1, 1, 2 do
    local near = x + side * height * 3
    path = path .. shapes.polygon(near, y - height / 4, x + side * reach, y, near, y + height / 4)
  end
  return path
end

return shapes
