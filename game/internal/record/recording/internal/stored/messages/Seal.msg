# Seal is the server's signature of the segment that opens at the chunk's tick.

bytes:Previous:32
bytes:Digest:32
bytes:Signature:64
