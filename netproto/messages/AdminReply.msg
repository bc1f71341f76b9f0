# AdminReply answers an AdminRequest.
21

bool:OK
string:Text:<=20000
bytes:Data:<=40000
