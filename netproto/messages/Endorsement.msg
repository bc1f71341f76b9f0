# Endorsement is a client's signature of one segment's digest.
22

ushort:Match
uint:Tick  # at which the segment opens
bytes:Signature:64
