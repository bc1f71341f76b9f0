# Say is a line of chat from a client.
16

bool:TeamOnly
string:Text:<=512
