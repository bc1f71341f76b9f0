# Receipt says, unreliably, that the client holds a State and can take deltas against it.
6

ushort:Match
uint:Tick
