-- The types of the arguments that rules' functions are handed, by the names that their docs use.
return { world = "World", rng = "Rng", out = "Output", text = "string" }
