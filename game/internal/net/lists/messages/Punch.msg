# Punch goes straight between a player and a server, to open both NATs.
10

bytes:Token:8  # the player's
bool:Reply
