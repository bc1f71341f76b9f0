# Steps is what one client did in consecutive ticks of its own clock.

byte:Player:0..63
repeat:Step:Steps:<=60

    message:Step
    Change:Input
    varuint:Behind:3  # ticks from the confirmed state to the step's own tick
    bool:Strained     # whether any of the next three is set
    if:Strained
        varuint:Owed:3    # ticks from the basis to the confirmed state
        varuint:Waiting:3 # ticks from the predicted state to the step's own tick
        bool:Astray
    bool:RolledBack
    varuint:Correction:0..65535:2  # centimetres
    uint:Hash
