---Runs a stage again, with the random numbers that it had in generation. A mod may have removed it.
---@param world World
---@param name string
return function(world, name)
  if defined("stage", name) then rules.stage[name].run(world, world:rng("stage " .. name)) end
end
