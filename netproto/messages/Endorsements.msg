# Endorsements relays the clients' signatures of one segment to everybody.
24

ushort:Match
uint:Tick  # at which the segment opens
repeat:Signer:Signers:<=64

    message:Signer
    byte:Player:0..63
    bytes:Signature:64
