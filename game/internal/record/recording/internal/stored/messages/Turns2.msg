# Turns2 takes the place of Turns in a match of ruleset 2 or later.

Turns:Base
repeat:Extra:Extras:<=3840  # in order of tick
