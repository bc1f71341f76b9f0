# StatePiece is part of a State. It goes on the bulk channel, or unreliably if another State will soon follow.
5

ushort:Match
uint:Tick
bool:Compressed  # with zstd
varuint:Count:1..65536:3
varuint:Index:0..65535:3
bytes:Data:<=1120
