-- chronicle.md: the history as a short book.
local as_text = require("exports.names").as_text
local naming = require "map.naming"

local ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;" }

---Whatever it holds, the text comes out as one line that Markdown shows as it is.
---@param text string
---@return string
local function plain(text)
  text = as_text(text):gsub("[%c ]+", " "):gsub("^ ", ""):gsub(" $", "")
  text = text:gsub("[\\`*_%[%]#|~$@{}]", "\\%0"):gsub("[<>&]", ENTITIES)
  text = text:gsub(":/", "\\:/"):gsub("([wW][wW][wW])%.", "%1\\.")
  return (text:gsub("^[-+=]", "\\%0"):gsub("^(%d+)([.)]%f[ \0])", "%1\\%2"))
end

---@param file OutputFile
---@param rows string[][]
local function write_table(file, rows)
  for place, row in ipairs(rows) do
    for _, text in ipairs(row) do file:write("| ", plain(text), " ") end
    file:write("|\n", place == 1 and ("|---"):rep(#row) .. "|\n" or "")
  end
end

define.export "chronicle" {
  doc = "chronicle.md: the history in prose, by eras.",
  default = true,
  write = function(world, out)
    if not defined("action", "_chronicle_book") then return out:note("chronicle.md: these rules keep no chronicle") end
    local file = out:file("chronicle.md")
    for place, chapter in ipairs(world:_chronicle_book(naming.title(world))) do
      file:write(place == 1 and "# " or "\n## ", plain(chapter.title), "\n")
      if (chapter.subtitle or "") ~= "" then file:write("\n*", plain(chapter.subtitle), "*\n") end
      for _, part in ipairs(chapter.parts) do
        file:write("\n")
        if type(part) == "table" then write_table(file, part) else file:write(plain(part), "\n") end
      end
    end
    file:write("\n<!-- wgsim ", out:origin(), " -->\n")
  end,
}
