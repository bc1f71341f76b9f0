# Goodbye takes a server off the list.
5

bytes:Token:8
