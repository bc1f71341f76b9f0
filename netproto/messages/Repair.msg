# Repair asks for a State, because the client's hash disagrees with a snapshot's.
7

ushort:Match
uint:Tick  # where it first did
