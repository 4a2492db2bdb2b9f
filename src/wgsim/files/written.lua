-- The list, in each folder, of the files that wgsim wrote there. It tells what a run may replace and what it must keep.
local core = require("wgsim.core")
local lfs = require("lfs")
local stable = require("wgsim.util.stable")

local written = {}

written.FILE = ".wgsim-files"

local PIECE_BYTES, NONE = 1 << 16, "-"

---What writes a world's files: one command, or one world in the library.
---@class Author
---@field command? string a hash of the words that make this world again, if any do
---@field saves table<string, true> the hashes of the saves that this world continues

---@class WrittenFile
---@field hash string of its bytes
---@field is_save boolean
---@field subject? string a hash of the world or sweep that it shows
---@field command? string its author's

---@param ... string|integer
---@return string
function written.hash(...)
  return ("%016x"):format(core.hash(...))
end

---@param path string
---@return string? hash nil unless it is a plain file that can be read
function written.hash_file(path)
  local file <close> = lfs.attributes(path, "mode") == "file" and io.open(path, "rb") or nil
  if not file then return nil end
  local hash = 0
  repeat
    local pieces, problem = file:read(4 * PIECE_BYTES)
    if problem then return nil end
    hash = pieces and core.hash_pieces(hash, pieces, PIECE_BYTES) or core.hash(hash, "")
  until not pieces
  return written.hash(hash)
end

---@param words? string[] of the command line, if repeating it gives this world again
---@param save? string the hash of the save that the world came from
---@return Author
function written.author(words, save)
  return { command = words and written.hash(save or "", table.unpack(words)), saves = save and { [save] = true } or {} }
end

---A list that is lost or damaged only makes the next run keep more than it needs to.
---@param folder string
---@return table<string, WrittenFile> files by name, if they are still there
function written.read(folder)
  local files, path = {}, folder .. "/" .. written.FILE
  local list <close> = lfs.attributes(path, "mode") == "file" and io.open(path, "rb") or nil
  for hash, kind, subject, command, name in (list and list:read("a") or ""):gmatch("(%x+) (%a+) (%S+) (%S+) (%C+)") do
    files[name] = lfs.attributes(folder .. "/" .. name, "mode") and {
      hash = hash, is_save = kind == "save", subject = subject ~= NONE and subject or nil,
      command = command ~= NONE and command or nil,
    } or nil
  end
  return files
end

---@param files table<string, WrittenFile>
---@return string text for written.FILE
function written.text(files)
  local lines = {}
  for name, file in stable.pairs(files) do
    local kind = file.is_save and "save" or "file"
    lines[#lines + 1] = ("%s %s %s %s %s\n"):format(file.hash, kind, file.subject or NONE, file.command or NONE, name)
  end
  return table.concat(lines)
end

---@param hash? string of the file that is there now
---@param listed? WrittenFile what wgsim last wrote under its name
---@param new WrittenFile
---@param author Author
---@return boolean whether nothing is lost if `new` takes its place
function written.may_replace(hash, listed, new, author)
  if hash == new.hash or new.is_save and author.saves[hash] then return true end
  if not listed or listed.hash ~= hash then return false end
  return not listed.is_save or new.is_save and listed.command ~= nil and listed.command == author.command
end

return written
