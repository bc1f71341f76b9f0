# Change is how one player's input differs from what was expected. Most are a small turn, or a tick of lag.

bool:Changed
if:Changed
    What:What
    if:What!=Lag
        varint:Turn:-2048..2047:3  # of the aim, in 4,096ths of a circle
    if:What==Lag|AimAndLag
        bool:LagsMore  # by a tick, or else a tick less. Jitter does that all the time
    if:What==Other
        bool:Substituted  # the server had no input in time, and made one up
        varint:Lag:-255..255:2
        bool:Moves
        if:Moves
            byte:Move:0..24
        bool:Presses
        if:Presses
            byte:Buttons
        bool:Handles  # the order or the reach of a throw changed, which is rare
        if:Handles
            byte:Order:0..63
            byte:Reach:0..63

    enum:What
    Aim
    Lag
    AimAndLag
    Other
