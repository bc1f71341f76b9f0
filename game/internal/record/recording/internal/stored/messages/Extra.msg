# Extra is what ruleset 2 adds to one player's input, from a tick on. A chunk starts from zeros.

byte:Tick:0..59  # within the chunk
byte:Player:0..63
bool:Steady
byte:Order:0..63
byte:Reach:0..63
