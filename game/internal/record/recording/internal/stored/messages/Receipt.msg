# Receipt is the recorder's signature of everything that it wrote on the match track for one segment.

bytes:Before:32  # the digest that the receipt before this one signed
bytes:Key:32
bytes:Signature:64
