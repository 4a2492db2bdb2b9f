-- What rulers are like. A trait's name is an adjective, since the chronicle uses it as one.
define.trait "brilliant" { strength = 0.4, weight = 0.5 }
define.trait "warlike" { strength = 0.25, boldness = 2 }
define.trait "shrewd" { strength = 0.15 }
define.trait "steadfast" { strength = 0.08 }
define.trait "devout" { strength = 0 }
define.trait "bookish" { strength = -0.08, boldness = 0.6 }
define.trait "idle" { strength = -0.18 }
define.trait "timid" { strength = -0.25, boldness = 0.3 }
define.trait "foolish" { strength = -0.35, weight = 0.5, boldness = 1.5 }
