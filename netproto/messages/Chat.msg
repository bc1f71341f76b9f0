# Chat is a line for a client to show.
17

bool:FromPlayer  # or else from the server
if:FromPlayer
    byte:Player:0..63
    string:Name:<=48
    byte:Team:0..2
    bool:TeamOnly
string:Text:<=512
