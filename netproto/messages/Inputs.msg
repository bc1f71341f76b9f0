# Inputs is a client's newest input, after those not yet acknowledged. It is sent unreliably, up to once a tick.
2

byte:Match:0..7
ushort:Tick                 # the low bits of the last one's tick
byte:Rate:20..60            # how many snapshots a second the client wants
byte:Repeats:0..2           # and how many later ones are to carry each turn again
repeat:Change:Changes:<=15  # the first is told against a neutral input with no lag
