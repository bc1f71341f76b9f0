# Rights says what a player may ask of the server, so that their menus offer that and no more.
28

Role:Role
bool:KickVotes
bool:MapVotes
byte:Bots:0..64  # as wanted, whatever room people leave
byte:MaxPlayers:0..64
repeat:string:Maps:<=128:<=255

    enum:Role
    Player
    Moderator
    Admin
