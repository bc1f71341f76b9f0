# Ready says that the client has the map, and asks for a seat.
13

ushort:Match
