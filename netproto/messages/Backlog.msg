# Backlog answers a Resend, unreliably, in as many messages as it takes.
4

ushort:Match
uint:First
Run:Run
