# MapPiece is the next part of the map's file, on the bulk channel.
12

ushort:Match
bytes:Data:<=1120
