# Views is what the window showed, at each tick when that changed. Its fields fill whole bytes, so that it compresses.

repeat:View:Views:<=255

    message:View
    byte:After  # ticks since the chunk's first
    short:X     # of the cursor, in quarters of a unit
    short:Y
    byte:Flags  # 1: the cursor is hidden. 2: the scoreboard is up. 4: the large map is. 128: a screen and a menu follow
    if:Flags>=128
        string:Screen:<=255
        bytes:Menu:<=65535
