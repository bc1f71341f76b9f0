# Stretch ties a tick of the recording to the match's tick in the chunk's header.

uint:At
