# MapRequest asks for the map's file, once in a match.
11

ushort:Match
