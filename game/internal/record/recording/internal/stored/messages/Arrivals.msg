# Arrivals is the server's word on when inputs reached it.

repeat:Arrival:Arrivals:<=64

    message:Arrival
    byte:Player:0..63
    varuint:Packets:3
    varint:LeastEarly:3
    varint:MostEarly:3
