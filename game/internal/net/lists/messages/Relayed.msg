# Relayed carries one of a player's datagrams between the list and a server, either way.
11

bytes:Token:8
Endpoint:Player
bytes:Data:<=1200
