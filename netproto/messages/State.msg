# State is the whole world at one tick. It is encoded, perhaps compressed, and sent as StatePieces.

bool:HasBaseline  # without one, the delta is against the map's initial state
if:HasBaseline
    varuint:BaselineAge:1..120  # ticks back to a state for which the client sent a Receipt
bool:Opens        # it is the first of this seat
if:Opens
    Opening:Opening
bytes:Delta:<=67108864

    # Opening is the turn of the state's own tick. Later runs build on it.
    message:Opening
    bool:Closes
    repeat:Slot:Slots:<=64

    message:Slot
    Change:Control  # told against a neutral input with no lag
    Sweep:Sweep

    message:Sweep
    varint:Turn:-2048..2047:3  # of the aim, in that tick
    byte:Trust:0..7
