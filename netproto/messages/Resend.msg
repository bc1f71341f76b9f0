# Resend asks for ticks that no snapshot brought. It is sent unreliably, until they come.
3

ushort:Match
uint:First
ushort:Count:1..1024
