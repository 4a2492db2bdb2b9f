-- chronicle.md: the history as a short book.
local markdown = require "exports.markdown"
local naming = require "map.naming"

local plain = markdown.plain

define.export "chronicle" {
  doc = "chronicle.md: the history in prose, by eras.",
  default = true,
  write = function(world, out)
    if not defined("family", "chronicle") then return out:note("chronicle.md: these rules keep no chronicle") end
    ---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
    local book, file = require "rules.chronicle.look.book", out:file("chronicle.md")
    for place, chapter in ipairs(book(world, naming.title(world))) do
      file:write(place == 1 and "# " or "\n## ", plain(chapter.title), "\n")
      if (chapter.subtitle or "") ~= "" then file:write("\n*", plain(chapter.subtitle), "*\n") end
      for _, part in ipairs(chapter.parts) do
        file:write("\n")
        if type(part) == "table" then markdown.table(file, part, plain) else file:write(plain(part), "\n") end
      end
    end
    file:write("\n<!-- wgsim ", out:origin(), " -->\n")
  end,
}
