-- Recognises masks that only compare a stored layer of whole numbers with a number, or with another layer like it.
-- The core finds those cells without a program.

---@param mask Expr
---@return any layer a core layer; nil for any other mask
---@return any other a core layer or a number
---@return boolean? equal whether the mask holds where they are equal
return function(mask)
  local op, a, b = mask._op, mask._a, mask._b
  if not (a and b) then return nil end
  ---@cast a Expr
  ---@cast b Expr
  if op == "less" and a._op == "constant" and a._low == b._low then -- above its lowest value
    a, b = b, a
  elseif op ~= "unequal" and op ~= "equal" then
    return nil
  end
  if a._op ~= "load" or not a._whole or a._extra.storage == "f32" then return nil end
  if b._op == "constant" and b._whole and b._low >= a._low and b._low <= a._high then
    return a._layer, b._low, op == "equal"
  end
  if b._op == "load" and b._extra.storage == a._extra.storage then return a._layer, b._layer, op == "equal" end
end
