# Introduced tells the list that a server has sent its Punch.
8

bytes:Token:8
Visitor:Visitor
repeat:Endpoint:Local:<=4  # the server's addresses behind its NAT
