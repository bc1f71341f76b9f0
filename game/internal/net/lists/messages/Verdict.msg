# Verdict says whether an Announcement was taken, or why a Knock was not.
4

bytes:Token:8
Refusal:Refusal

    enum:Refusal
    None
    ListFull
    TooManyServers
    BadStatus
    NoSuchServer
    RelayFull
    TooManyRelayed
    NoRelay
