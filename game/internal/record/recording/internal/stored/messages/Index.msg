# Index repeats every chunk's header, and the payloads that a summary needs.

repeat:Entry:Entries:<=4194304
bytes:Payloads:<=67108864

    message:Entry
    byte:Kind
    byte:Track
    ushort:Match
    uint:Tick
    ushort:Count
    uint:Length
