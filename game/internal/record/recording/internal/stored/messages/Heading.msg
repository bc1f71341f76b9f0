# Heading is the first chunk of a file.

byte:Source:0..3
long:Started  # seconds since 1970
string:Game:<=128
