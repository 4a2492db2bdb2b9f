-- Not a check of correctness: it shows what a change moved, and that every machine makes the same worlds.
local support = require("spec.support")

describe("the catalogue", function()
  it("is what these rules make", function()
    local fresh = support.write(support.temp_dir() .. "/catalogue.txt", require("spec.support.catalogue")())
    local difference = support.shell { "diff", "-U0", "spec/catalogue.txt", fresh }
    assert.equal(0, difference.status, "If this is meant, run make catalogue:\n" .. difference.stdout:sub(1, 3000))
  end)
end)
