# Hello asks to play. The handshake has already compared versions and proved both keys.
8

string:Name:<=192
uint:Party    # the same for friends; 0 is none
uint:Physics  # names the build of the physics library
bytes:Visit:8  # the same in every connection of one client, so that a redial replaces the one before
bool:HasProof
if:HasProof
    bytes:Proof:32  # of the join password
