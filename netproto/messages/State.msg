# State is the whole world at one tick. It is encoded, perhaps compressed, and sent as StatePieces.

bool:HasBaseline  # without one, the delta is against the map's initial state
if:HasBaseline
    varuint:BaselineAge:1..120  # ticks back to a state for which the client sent a Receipt
bool:Opens        # it is the first of this seat
if:Opens
    Run:Turn      # the state's own tick, told against nothing: later runs build on it
bytes:Delta:<=67108864
