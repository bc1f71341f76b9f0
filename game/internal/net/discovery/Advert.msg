# Advert is a server's answer to a status query. Its layout never changes, so
# that a server of another version is still listed, and marked as such.

ulong:Protocol  # equal where client and server can play together; the top 16 bits are the release
bytes:Instance:8  # random, to recognise one server behind two addresses
string:Name:<=64
string:Map:<=64
string:Mode:<=24
byte:People
byte:Bots
byte:MaxPlayers
bool:Password
