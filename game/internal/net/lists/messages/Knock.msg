# Knock is a player's request for a path to a server.
6

bytes:Token:8
bytes:Cookie:24
bytes:Code:20
Want:Want

    enum:Want
    Address
    Introduction
    Relay
