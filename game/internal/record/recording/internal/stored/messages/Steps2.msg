# Steps2 takes the place of Steps in a match of ruleset 2 or later.

Steps:Base
repeat:Extra:Extras:<=60  # in order of tick; their Player is 0
