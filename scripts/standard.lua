-- Continents, cultures and 500 turns of history: the base rules as they are.
-- Start your own script with `use "standard"`, then patch, remove or add stages.
defaults { size = "128x80", turns = 500 }
