# TeamChoice asks to change sides, or to watch.
15

bool:Spectate
byte:Team:0..2  # 0 leaves the choice to the rules
