require("spec.support")
local errors = require("wgsim.runtime.errors")
local source = require("wgsim.rules.source")

local function refusal(bytes)
  local ok, failure = errors.try(source.text, bytes, "m/mod.json")
  assert.is_false(ok)
  return tostring(failure)
end

describe("source.text", function()
  it("converts what has a byte order mark", function()
    for _, bytes in ipairs {
      "\u{FEFF}€\r\n😀",
      string.pack("<HHHHHH", 0xFEFF, 0x20AC, 13, 10, 0xD83D, 0xDE00),
      string.pack(">HHHHH", 0xFEFF, 0x20AC, 13, 0xD83D, 0xDE00),
      string.pack("<I4I4I4I4", 0xFEFF, 0x20AC, 10, 0x1F600),
      string.pack(">I4I4I4I4", 0xFEFF, 0x20AC, 10, 0x1F600),
    } do
      assert.are.equal("€\n😀", source.text(bytes, "m/mod.json"))
    end
    assert.are.equal("", source.text("\xFF\xFE", "m/mod.json"))
    assert.are.equal(("€"):rep(9999), source.text("\xFF\xFE" .. ("\xAC\x20"):rep(9999), "m/mod.json"))
  end)

  it("refuses the rest, and says how to save the file", function()
    for _, bytes in ipairs { "{\0}\0", "\0{\0}", "\xFF\xFE{\0}", "\xFF\xFE\x3D\xD8{\0", "\xE9t\xE9" } do
      assert.matches("m/mod.json.*Save the file with the UTF%-8 encoding", refusal(bytes))
    end
  end)
end)
