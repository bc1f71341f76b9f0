# Inputs is a client's newest input, after those not yet acknowledged. It is sent unreliably, every tick.
2

byte:Match:0..7
ushort:Tick                 # the low bits of the last one's tick
repeat:Change:Changes:<=15  # the first is told against a neutral input with no lag
