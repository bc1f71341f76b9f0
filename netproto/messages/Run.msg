# Run is what the server applied in consecutive ticks, each told as its difference from what was expected.

byte:Ticks:1..16
# Tick by tick, equally many for each: one for every slot up to the highest that changes.
# In the receiver's own slot, no change means "as you sent it".
repeat:Change:Changes:<=1023
bool:HasCommands
if:HasCommands
    ushort:Closing  # a bit for each tick that closes a segment
    repeat:Command:Commands:<=64

    message:Command
    byte:Tick:0..15  # within the run
    byte:Kind:0..15
    byte:Player
    byte:Team:0..3
    bool:Joins
    if:Joins
        varint:Kills:3
        varint:Deaths:3
        varint:Points:3
        bytes:Name:<=48
        varuint:Party
        bool:HasKey
        if:HasKey
            bytes:Key:32
