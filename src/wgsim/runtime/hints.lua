-- Lua's own messages say what went wrong. These say how to fix it, from the message and the line that it names.
local hints = {}

local MAX_LINE = 400

---Each is a pattern for the message, one for the line, and the hint, which may use what the line's pattern captured.
---The first that fits is given.
hints.SYNTAX = {
  { "near '<\\226>'", "", "Curly quotes and long dashes are not Lua: retype them as \" and -" },
  { "near '<\\194>'", "", "This line holds a no-break space or a like character: retype it" },
  { "near '<\\%d%d?>'", "", "This line holds a control code, as text copied from a terminal may: retype it" },
  { "near '!'", "", 'Lua writes "not equal" as ~= and "not" as not' },
  { "near '#'", "", "Colours need quotes, and comments start with --" },
  { "", "=%s*(#%x%x%x%x%x%x)%f[%W]", 'Colours need quotes: "%s"' },
  { "near '/", "", "Comments start with --" },
  { "near '[&|]'", "[&|][&|]", 'Write "and" and "or" between tests, and one & or | between masks' },
  { "near '[-+*/]'", "([%w_.]+)%s*([-+*/])=", "Lua has no such short form: write %s = ... %s ..." },
  { "", "[{,]%s*([%a_][%w_]*):%s", "Write a field as %s = value" },
  { "", "^%s*([%a_][%w_]*):%s", "Write a field as %s = value" },
  { "^'}' expected.*<eof>", "", "Add the }" },
  { "^'}' expected", "", "Is a comma missing after the field before this?" },
  { "^'then' expected near '='", "", "To compare, write ==" },
  { "^'end' expected", "", "Each function, if, for and while needs an end of its own" },
  { "^unexpected symbol near '}'", "", "Is an end missing before this, or is there one } too many?" },
  { "^unfinished string", "", "Add the closing quote" },
}

hints.RUNNING = {
  { "", '%f[%w_.](world[%w_.]*)%.([%a_][%w_]*)%s*[({"]', "Call methods with a colon: %s:%s(...)" },
  { "", "%f[%w_.](rng)%.([%a_]+)%s*%(", "Call methods with a colon: %s:%s(...)" },
  { "^<, <=", "math%.(m[ai][xn])%s*%(", "Nor does math.%s: write a:min(b) or a:max(b)" },
  { "number expected, got table", "math%.(%a+)%s*%(", "math works on single numbers: for a layer, write (...):%s()" },
  { "for iterator", "", "Loop over a cell list with :each(), and over a table with ipairs or pairs" },
  { "length of a %a+ value", "=%s*(#%x+)%f[%W]", 'Colours need quotes: "%s"' },
  { "concatenate a table value", "", "Join a rule's .name, or one hex of a layer, as in layer[cell]" },
  { "arithmetic on a nil value", "", "Give it a value first, or a default, as in (value or 0)" },
  { "index a nil value", "", "There is nothing there: test for nil first" },
  { "^the world has no \"[%w_]+\"%.$", "world%.([%w_]+)%s*=[^=]", 'Declare a layer first: define.layer "%s" { ... }' },
  { "indexed by a cell, not nil", "", "world:cell and world:neighbor give nil off the map" },
}

---@param table_of_hints string[][]
---@param message string
---@param line? string
---@return string message with a hint, if one fits
function hints.add(table_of_hints, message, line)
  line = (line or ""):sub(1, MAX_LINE)
  for _, hint in ipairs(table_of_hints) do
    local first, second = line:match(hint[2])
    if first and message:find(hint[1]) then
      local text = hint[3]:format(first, second)
      return ("%s%s %s%s"):format(message, message:find("[.?]$") and "" or ".", text, text:find("?$") and "" or ".")
    end
  end
  return message
end

return hints
