-- Starts as the origin picks them: no evening out, and no promise of food.
patch.setting "balance" { default = false }
remove.stage "start_food"
