package app

import (
	"context"
	"time"

	"hypersomnia/game/internal/base/browser"
)

// longestTurn is how long a task may keep a page's one thread from the frames and the network.
const longestTurn = 50 * time.Millisecond

// sharingTheThread returns a context that lets the browser run now and then, when asked whether it
// has ended. All long work asks that often, and nothing else would interrupt it.
func sharingTheThread(ctx context.Context) context.Context {
	return &sharing{Context: ctx, since: time.Now()}
}

type sharing struct {
	context.Context
	since time.Time
}

func (s *sharing) Err() error {
	if time.Since(s.since) > longestTurn {
		browser.Yield()
		s.since = time.Now()
	}
	return s.Context.Err()
}
