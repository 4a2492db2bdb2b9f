---@meta

---What an export writes through.
---@class Output
---@field _animation function Private to the base rules.
---@field _document function Private to the base rules.
---@field _relief function Private to the base rules.
local Output = {}

---A file in the output folder. It takes its name when every export has succeeded.
---@param name string
---@return OutputFile
function Output:file(name) end

---Draws a PNG or an SVG file, as its name says.
---@param name string
---@param width number
---@param height number
---@param draw fun(canvas: Canvas)
function Output:picture(name, width, height, draw) end

---Draws the map as the exports `png` and `svg` do. An option that is left out follows its setting.
---@param name string
---@param options? { view?: string, year?: integer, focus?: string, size?: integer, title?: string }
function Output:map(name, options) end

---Writes the whole world as a save. Only an export that is `early` may.
---@param name string
function Output:save(name) end

---What the world was made from: one line of JSON that is safe inside a comment.
---@return string
function Output:origin() end

---Tells the user what was left out.
---@param text string
function Output:note(text) end

---@class OutputFile
local OutputFile = {}

---@param ... string|number
function OutputFile:write(...) end

---Writes a value for every hex.
---@param expr Value
---@param separator? string Default ",".
function OutputFile:numbers(expr, separator) end
