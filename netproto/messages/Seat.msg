# Seat gives the client its slot, on the bulk channel. The State of Tick follows it there, and snapshots begin.
14

ushort:Match
byte:Player:0..63
uint:Tick
