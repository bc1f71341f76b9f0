# Seal is the server's signature of one segment's digest.
23

ushort:Match
uint:Tick  # at which the segment opens
bool:Final  # the match ended with the last turn, which therefore closed nothing
bytes:Previous:32
bytes:Digest:32
bytes:Signature:64
