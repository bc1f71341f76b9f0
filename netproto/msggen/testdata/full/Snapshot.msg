# Snapshot is one tick of a match.
1

uint:Tick
uint:Hash
repeat:Change:Changes:<=64
bool:HasDelta
if:HasDelta
    varuint:BaselineAge:4
    bytes:Delta:<=1100

    message:Change
    byte:Player:0..63
    bool:Repeated
    if:!Repeated
        Input:Input
