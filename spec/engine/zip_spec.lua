local support = require("spec.support")
local zip = require("wgsim.zip")

local MAKER = [[
import struct, sys, zipfile
path = sys.argv[1]
def make(*entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as made:
        for name, content in entries: made.writestr(name, content, None if content else zipfile.ZIP_STORED)
def edit(change):
    data = change(open(path, "rb").read())
    open(path, "wb").write(data)
def set_field(local, central, form, value):
    def change(data):
        data = bytearray(data)
        struct.pack_into(form, data, local, value)
        struct.pack_into(form, data, data.rindex(b"PK\1\2") + central, value)
        return data
    edit(change)
]]

local function made_by(python)
  local path = support.temp_dir() .. "/mod.zip"
  local result = support.shell { "python3", "-c", MAKER .. python, path }
  assert(result.status == 0, result.stderr)
  return path
end

describe("zip.read", function()
  it("gives the Lua and JSON files by their plain paths", function()
    assert.are.same({ ["m/a.lua"] = "a\0b", ["m/mod.JSON"] = "{}", ["m/sub/é.Lua"] = "", ["m/c.lua"] = "c" },
      zip.read(made_by [[make(("m/", ""), ("m/a.lua", "a\0b"), ("m/mod.JSON", "{}"), ("m\\sub\\\u00e9.Lua", ""),
        ("./m/.//c.lua", "c"), ("m/notes.txt", "x"), ("m/folder.lua/", ""), ("__MACOSX/m/a.lua", "x"),
        ("m/.git/a.lua", "x"), ("m/._a.lua", "x"), ("m/..a.lua", "x"))]]))
    assert.are.same({}, zip.read(made_by "make()"))
  end)

  it("takes a zip that is at its limits", function()
    local files = zip.read(made_by [[make(("a.lua", bytes(64 << 20)), ("b.png", bytes(1 << 20)),
      *((str(n), "") for n in range(9998)))]])
    assert.are.equal(64 << 20, #files["a.lua"])
  end)

  for _, case in ipairs {
    { "text", [[open(path, "w").write("print(1)" * 9)]], "not a zip" },
    { "an empty file", [[open(path, "w")]], "not a zip" },
    { "no file", "", "No such file" },
    { "a folder", "import os; os.mkdir(path)", "Is a directory" },
    { "a zip that is cut short", [[make(("a.lua", "x")); edit(lambda data: data[:-9])]], "cut short" },
    { "a bad CRC", [[make(("a.lua", "good"), method=0); edit(lambda data: data.replace(b"good", b"evil"))]],
      "a.lua is damaged" },
    { "a bad stream", [[make(("a.lua", "x" * 99)); edit(lambda data: data[:35] + b"\xff" + data[36:])]],
      "a.lua is damaged" },
    { "a password", [[make(("a.lua", "x" * 99)); set_field(6, 8, "<H", 1)]], "encrypted" },
    { "an unknown method", [[make(("a.lua", "x")); set_field(8, 10, "<H", 77)]], "unknown method" },
    { "too many bytes", [[make(("a.lua", bytes(32 << 20)), ("b.json", bytes((32 << 20) + 1)))]], "over 64 MB" },
    { "a size that lies", [[make(("a.lua", bytes(65 << 20))); set_field(22, 24, "<I", 9)]], "over 64 MB", "damaged" },
    { "too many entries", [[make(*((str(n), "") for n in range(10001)))]], "over 10000 entries" },
    { "a huge list of entries", [[make(*((str(n) + "x" * 60000, "") for n in range(300)))]], "too large" },
    { "a name twice", [[make(("m/a.lua", "1"), ("m/a.lua", "2"))]], "m/a.lua twice" },
    { "a name in two spellings", [[make(("m/a.lua", "1"), ("./m\\a.lua", "2"))]], "m/a.lua twice" },
    { "an absolute name", [[make(("/a.txt", ""))]], "/a.txt in it is absolute" },
    { "a drive", [[make(("C:\\a.lua", ""))]], "absolute" },
    { "a way out", [[make((".git\\..\\..\\a.txt", ""))]], "has a .. part" },
  } do
    it("refuses " .. case[1], function()
      local path = made_by(case[2])
      local files, message = zip.read(path)
      assert.is_nil(files)
      assert.are.equal(path .. ": ", message:sub(1, #path + 2))
      -- Later releases of libzip notice a false size first.
      assert(message:find(case[3], 1, true) or case[4] and message:find(case[4], 1, true), message)
    end)
  end
end)
