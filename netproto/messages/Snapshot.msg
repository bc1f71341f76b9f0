# Snapshot is the server's word on the ticks since its last. It is sent unreliably, at the rate that the client asks for.
1

byte:Match:0..7      # the low bits of Welcome.Match
ushort:Tick:0..2047  # the low bits
byte:Span:1..4       # ticks since the snapshot before. Run may repeat more
uint:Hash            # the low half of the state's hash after Tick
bool:Heard           # whether any input has arrived
if:Heard
    # How far the newest input was ahead of the tick, at the least in Span. It acknowledges inputs and steers the client's clock.
    varint:Spare:3
    byte:Received:0..63  # the low bits of a count of Inputs
Run:Run              # ends at Tick
