# Route tells a player where to punch.
9

bytes:Token:8
Endpoint:Server
bool:Introduced  # the server has sent its Punch
repeat:Endpoint:Local:<=4  # only for a player behind the same NAT
