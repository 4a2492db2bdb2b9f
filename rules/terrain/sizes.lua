-- The names that --size takes.
define.size "duel" { width = 40, height = 24 }
define.size "tiny" { width = 56, height = 36 }
define.size "small" { width = 66, height = 42 }
define.size "standard" { width = 80, height = 52 }
define.size "large" { width = 104, height = 64 }
define.size "huge" { width = 128, height = 80 }
