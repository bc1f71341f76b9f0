# Snapshot is the server's word on one tick. It is sent unreliably, every tick.
1

byte:Match:0..7      # the low bits of Welcome.Match
ushort:Tick:0..2047  # the low bits
uint:Hash            # the low half of the state's hash after Tick
bool:Heard           # whether any input has arrived
if:Heard
    # The newest input's tick, less Tick. It acknowledges inputs and steers the client's clock.
    varint:Spare:3
Run:Run              # ends at Tick
