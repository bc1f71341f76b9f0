# Change is how an input differs from that of the tick before. A chunk starts from zeros.

bool:Changed
if:Changed
    varint:Turn:-2048..2047:3
    Rest:Rest
    if:Rest==Other
        bool:Substituted
        varint:Lag:-255..255:2
        bool:Moves
        if:Moves
            byte:Move:0..24
        bool:Presses
        if:Presses
            byte:Buttons:0..127

    enum:Rest
    Same
    LagUp
    LagDown
    Other
