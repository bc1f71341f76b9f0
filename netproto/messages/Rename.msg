# Rename changes the name and the party that Hello gave.
26

string:Name:<=192
uint:Party
