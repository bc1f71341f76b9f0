# Pings is for the scoreboard. It is sent unreliably, every two seconds.
18

repeat:ushort:Milliseconds:<=64:0..2047  # round trips, by slot
