# Report accuses a player.
19

byte:Player:0..63
string:Reason:<=512
