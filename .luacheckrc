std = "lua54"
max_line_length = 120
self = false
exclude_files = { "build", "out", "**/node_modules" }

-- What rules, scripts and mods can see, besides a part of Lua's own library.
stds.rules = { read_globals = {
  "define", "patch", "remove", "unset", "defined", "defaults", "use", "rules", "tuning",
  "where", "tabulate", "lookup", "noise", "random", "roll", "chance",
  "ranged", "fail", "clamp", "round", "json", "capitalize", "uncapitalize",
} }

for _, folder in ipairs { "rules", "scripts", "mods", "src/present", "src/templates/mod.lua", "src/templates/script.lua" } do
  files[folder] = {
    std = "lua54+rules",
    not_globals = { "io", "os", "load", "debug", "package", "coroutine", "xpcall", "rawget", "rawset", "collectgarbage" },
  }
end
files.spec = { std = "+busted" }
files["src/templates/*_spec.lua"] = { std = "+busted", read_globals = { "FILE" } }
-- Type definitions declare globals and have no bodies.
files["src/types"] = { allow_defined_top = true, unused = false, ignore = { "131" } }
