# Change is how one player's input differs from that of the tick before. Most are a small turn and nothing else.

bool:Changed
if:Changed
    varint:Turn:-2048..2047:3  # of the aim, in 4,096ths of a circle
    Rest:Rest
    if:Rest==Other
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

    # Jitter moves the lag by a tick all the time, so that is cheap to say.
    enum:Rest
    Same
    LagUp
    LagDown
    Other
