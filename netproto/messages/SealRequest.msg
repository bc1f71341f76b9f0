# SealRequest asks the server to close the segment now, so that a player who is leaving can sign it and keep its seal.
25

ushort:Match
