package client

import (
	"context"
	"time"
)

// Run drives the client in real time, until it has Ended or ctx has. It shows a
// last view and returns Err. The caller then closes the host.
func (c *Client) Run(ctx context.Context) error {
	for c.status != Ended && ctx.Err() == nil {
		// A host waits in whole milliseconds, so rounding down would spin.
		wait := (time.Until(c.Due()) + time.Millisecond - 1).Truncate(time.Millisecond)
		if event, ok := c.host.Poll(max(wait, 0)); ok {
			c.Handle(time.Now(), event)
		}
		for range len(c.posted) {
			(<-c.posted)(c)
		}
		c.Poll(time.Now())
	}
	c.Close()
	c.show(time.Now())
	return c.err
}

// Post has Run call f within a tick. It is the one method that any goroutine may
// call. It never waits, and reports false if too many calls are waiting already.
func (c *Client) Post(f func(*Client)) bool {
	select {
	case c.posted <- f:
		return true
	default:
		return false
	}
}
