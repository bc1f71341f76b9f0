# AdminRequest is a command for the server. It needs no Hello before it.
20

string:Line:<=512
