# Endorsements is players' signatures of the segment that opens at the chunk's tick.

repeat:Endorsement:Endorsements:<=64

    message:Endorsement
    byte:Player:0..63
    bytes:Signature:64
