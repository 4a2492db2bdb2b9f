---@meta
-- What every rule file can see. The verbs, `rules` and `tuning` are in the generated files beside this one.

---Which hexes: a mask, a table of layers and what they must hold, a list of those, or a function that returns one.
---The checker takes `~` on a layer of unknown type for an integer.
---@alias Condition table|integer|fun(world: World): any

---@class Rule
---@field name string
---@field id integer From 1. It may differ between runs.
---@field [string] any

---As a value in a patch, takes the field away.
---@type any
unset = nil

---Whether that rule exists. With no name, the names of all rules of that kind so far.
---@param kind string
---@param name string
---@return boolean
---@overload fun(kind: string): string[]
function defined(kind, name) end

---The size, turns and settings to use when the command line gives none.
---@param values Defaults
function defaults(values) end

---Loads a script or mod first, once: one beside this one, or a shipped one.
---@param name string
function use(name) end

---A number in `define.tuning`, with the values that a patch may give it.
---@param value number
---@param min number
---@param max number
---@param whole? "whole"
---@return any
function ranged(value, min, max, whole) end

---`chosen` where the mask holds, else `otherwise`.
---@param mask Expr
---@param chosen any
---@param otherwise any
---@return Expr
function where(mask, chosen, otherwise) end

---Calls `fn` once for each combination of the inputs' values, and looks the result up in each hex.
---@param fn fun(...: any): any
---@param ... any Rules, names, masks or whole numbers with a known range.
---@return Expr
function tabulate(fn, ...) end

---`values[index]` in each hex.
---@param values table With whole keys from 0.
---@param index Value
---@param default? any
---@return Expr
function lookup(values, index, default) end

---@class NoiseOptions
---@field frequency? number Features across the map. Default 4.
---@field hexes? number Instead: the size of a feature in hexes.
---@field octaves? integer Layers of finer detail. Default 1.
---@field gain? number The strength of each octave against the last. Default 0.5.
---@field ridged? boolean Sharp crests, from 0 to 1.
---@field dx? Value Moves the sample, in map widths.
---@field dy? Value Moves the sample, in map widths.

---Perlin noise, about -1 to 1, seamless across the wrap.
---@param name string
---@param options? NoiseOptions
---@return Expr
function noise(name, options) end

---From 0 up to 1, for each hex and turn.
---@param name string
---@return Expr
function random(name) end

---From 0 to `sides - 1`, for each hex and turn.
---@param name string
---@param sides Expr|integer
---@return Expr
function roll(name, sides) end

---A mask that holds with this probability, for each hex and turn.
---@param name string
---@param probability Value
---@return Expr
function chance(name, probability) end

---Stops the run with a message for the user.
---@param text string
---@param rule? table The rule to blame: the message gives its line.
---@return any
function fail(text, rule) end

---@param value any A number or an expression.
---@param low Value
---@param high Value
---@return any
function clamp(value, low, high) end

---@param value any A number or an expression.
---@return any
function round(value) end

---Makes the first letter a capital, in any alphabet.
---@param text string
---@return string
function capitalize(text) end

---Makes the first letter a small one, in any alphabet.
---@param text string
---@return string
function uncapitalize(text) end

---JSON text with sorted keys. Rules become their names.
---@param value any
---@return string
function json(value) end
