# Poll is the vote that is open, as one player sees it. It is sent whenever that changes.
27

bool:Open
if:Open
    string:Question:<=512
    repeat:Option:Options:<=4
    byte:Needed:0..64  # votes for the first option that decide at once; 0: the most win when the time is up
    ushort:Milliseconds  # left
    bool:MayVote
    byte:Chosen:0..4  # counted from 1; 0 is none

    message:Option
    string:Text:<=320
    byte:Votes:0..64
