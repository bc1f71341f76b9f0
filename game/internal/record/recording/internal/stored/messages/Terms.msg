# Terms is all that never changes in a match, apart from the map's file.

bytes:MatchID:16
bytes:Server:32
string:MapName:<=255
bytes:MapHash:32
byte:Mode
ulong:Seed
bytes:Tuning:<=4096
uint:Physics
uint:MapChunk  # the number of the chunk that holds the map, which matches may share
