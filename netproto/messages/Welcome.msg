# Welcome describes a match. It answers Hello, and comes again whenever the match changes.
10

ushort:Match  # counts this server's matches; later messages name it
bytes:MatchID:16
string:MapName:<=255
bytes:MapHash:32  # SHA-256 of the map's file
uint:MapBytes
byte:Mode
ulong:Seed
bytes:Tuning:<=4096
uint:Physics
bool:SyncsState  # states will come unasked
