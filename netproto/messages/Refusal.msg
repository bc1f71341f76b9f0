# Refusal says why the server is about to hang up.
9

Cause:Cause
string:Text:<=512

    enum:Cause
    None
    NeedPassword
    WrongPassword
    Banned
    Full
    Kicked
    Idle
    Shutdown
    Replaced
    Restart  # as Shutdown, but the server may be back in a moment
    Closed  # to this key, or to everybody new
