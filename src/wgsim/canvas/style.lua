-- What the backends must agree on for their pictures to look alike.

local style = { SYMBOL_BOX = 100, HALO_OPACITY = 0.72, FONT = "EB Garamond 12, EB Garamond, serif" }
style.ANCHORS = { left = 0, center = 0.5, right = 1 }

---@param size number of the text
---@return number pixels
function style.halo_width(size)
  return math.min(size * 0.26, 3 + size * 0.06)
end

return style
