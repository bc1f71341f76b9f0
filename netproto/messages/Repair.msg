# Repair asks for a State, because the client's hash disagrees with a snapshot's.
# It is repeated in every tick until one comes.
7

ushort:Match
uint:Tick  # where it first did
