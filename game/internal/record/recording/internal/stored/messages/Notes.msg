# Notes is chat, reports and marks.

repeat:Note:Notes:<=256

    message:Note
    byte:Kind
    uint:Tick
    byte:Player
    byte:Target
    byte:Team
    bool:TeamOnly
    string:Name:<=48
    string:TargetName:<=48
    bytes:TargetKey:<=32
    string:Text:<=512
    varuint:Amount
