# Hello asks a list for a Challenge. Servers and players both begin with it.
1

bytes:Token:8  # random, and repeated in every answer
bytes:Padding:24  # makes it as long as the answer
