# Seal is the server's signature of one segment's digest.
23

ushort:Match
uint:Tick  # at which the segment opens
bytes:Previous:32
bytes:Digest:32
bytes:Signature:64
