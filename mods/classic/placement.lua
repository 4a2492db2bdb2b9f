-- Starts as Vox Populi picks them: no evening out, and no promise of food.
patch.setting "balance" { default = false }
remove.stage "start_food"

-- Minor deposits as Vox Populi's script has them, and not as its author later wished.
patch.tuning "deposits" { minor_frequency = 160, minor_per_player = true }

-- A luxury that needs trees gets jungle as far from the equator as jungle grows.
patch.tuning "game_view" { tropics_follow_jungle = true }
