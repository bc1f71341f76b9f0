# Announcement is a server's signed status, in answer to a Challenge.
3

bytes:Token:8
bytes:Cookie:24
bytes:Key:32
bytes:Tag:4  # with the key's fingerprint, this makes the server's Code
bool:Unlisted
bytes:ListIP:4  # where the server reaches the list, and so its relay for browsers
bytes:Status:<=512  # as the server answers a status query
bytes:Signature:64  # of this message with a signature of zeros
