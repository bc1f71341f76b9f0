# Challenge gives a cookie, with which the sender of a Hello proves its address.
2

bytes:Token:8
bytes:Cookie:24
