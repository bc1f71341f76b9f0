# Endpoint is an IPv4 address and a UDP port.

bytes:IP:4
ushort:Port
