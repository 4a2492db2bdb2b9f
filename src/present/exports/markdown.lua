-- Text for Markdown files.
local as_text = require("exports.names").as_text

local markdown = {}

local ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;" }

---Whatever it holds, the text comes out as one line that Markdown shows as it is.
---@param text string
---@return string
function markdown.plain(text)
  text = as_text(text):gsub("[%c ]+", " "):gsub("^ ", ""):gsub(" $", "")
  text = text:gsub("[\\`*_%[%]#|~$@{}]", "\\%0"):gsub("[<>&]", ENTITIES)
  text = text:gsub(":/", "\\:/"):gsub("([wW][wW][wW])%.", "%1\\.")
  return (text:gsub("^[-+=]", "\\%0"):gsub("^(%d+)([.)]%f[ \0])", "%1\\%2"))
end

---@param file OutputFile
---@param rows string[][] the first is the heading
---@param shown? fun(cell: string): string by default a cell is already Markdown
function markdown.table(file, rows, shown)
  for place, row in ipairs(rows) do
    for _, text in ipairs(row) do file:write("| ", shown and shown(text) or text, " ") end
    file:write("|\n", place == 1 and ("|---"):rep(#row) .. "|\n" or "")
  end
end

return markdown
