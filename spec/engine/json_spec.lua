-- The JSON encoder, against a plain model of its strings and numbers.
require("spec.support")
local core = require("wgsim.core")
local json = require("wgsim.util.json")

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }
local PIECES = { "a", "<", '"', "\\", "\n", "\t", "\0", "\31", "\127", "é", "€", "\u{10FFFF}", "\u{D7FF}", "\u{D800}",
  "\u{110000}", "\u{200000}", "\xC0\x80", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\x80", "\xC3", "\xE2\x82", "\xFF" }

local function quoted(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "\u{FFFD}") end
  return '"' .. text:gsub('[%c"\\<]', function(byte) return ESCAPES[byte] or ("\\u%04x"):format(byte:byte()) end) .. '"'
end

describe("JSON", function()
  it("escapes text, and replaces what is not UTF-8", function()
    for _, first in ipairs(PIECES) do
      for _, second in ipairs(PIECES) do assert.equal(quoted(first .. second), json.encode(first .. second)) end
    end
  end)

  it("writes numbers that read back the same", function()
    local rng = core.rng(1)
    for _ = 1, 500 do
      local value = rng:number(-1, 1) * 10.0 ^ rng:integer(-30, 30)
      assert.equal(value, tonumber(json.encode(value)))
    end
    assert.equal("[0,-3,0.1,-9223372036854775808,1e+100,null,null]",
      json.encode { -0.0, -3.0, 0.1, math.mininteger, 1e100, 0 / 0, math.huge })
  end)

  it("sorts keys, leaves out private ones, and tells lists from objects", function()
    assert.equal('{"1":[],"2.5":{"2":true},"b":[false,"x"],"true":{}}',
      json.encode { {}, [2.5] = { nil, true }, b = { false, "x" }, _c = print, [true] = { _d = 1 } })
  end)

  it("refuses a cycle and a function", function()
    local cycle = {}
    cycle[1] = { next = cycle }
    assert.error_matches(function() json.encode(cycle) end, "contains itself")
    assert.error_matches(function() json.encode { print } end, "cannot hold a function")
  end)
end)
