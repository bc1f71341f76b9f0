# Turns is what the server applied in consecutive ticks.

repeat:Turn:Turns:<=60

    message:Turn
    uint:Hash
    repeat:Change:Changes:<=64  # by slot, up to the highest that changes
    bool:HasCommands
    if:HasCommands
        repeat:Command:Commands:<=1024

    message:Command
    byte:Kind
    byte:Player
    byte:Team
    varint:Kills
    varint:Deaths
    varint:Points
    bytes:Name:<=48
    bytes:Key:<=32
    varuint:Party
