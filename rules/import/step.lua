---Defines a stage that runs only with --import.
---@param name string
---@param before string|string[] the stage that builds on it
---@param run fun(world: World, map: table)
return function(name, before, run)
  define.stage("_imported_" .. name) {
    before = before,
    run = function(world)
      if world._import then run(world, world._import) end
    end,
  }
end
