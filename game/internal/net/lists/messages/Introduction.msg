# Introduction tells a server of a player who knocked.
7

bytes:Token:8  # the server's
Visitor:Visitor

    message:Visitor
    Endpoint:Address
    bytes:Token:8
    bytes:Cookie:24  # shows the list that it made this introduction
