-- Expansionism is exactly what its formula gives.
patch.tuning "cultures" { round_expansionism = false }
