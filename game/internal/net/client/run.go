package client

import (
	"context"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/netproto/link"
)

// Run drives the client in real time, until it has Ended or ctx has. It shows a
// last view and returns Err. The caller then closes the host.
func (c *Client) Run(ctx context.Context) error {
	for c.status != Ended && ctx.Err() == nil {
		c.runOnce()
	}
	c.awaitSeal()
	c.Close()
	c.show(time.Now())
	return c.err
}

func (c *Client) runOnce() {
	// A host waits in whole milliseconds, so rounding down would spin.
	wait := (time.Until(c.Due()) + time.Millisecond - 1).Truncate(time.Millisecond)
	event, ok := c.host.Poll(max(wait, 0))
	// Read the time again for each event. Loading a map takes long, and snapshots that were
	// dated from before it would start the input clock far ahead.
	for woke := time.Now(); ok; event, ok = c.host.Poll(0) {
		if c.Handle(time.Now(), event); time.Since(woke) > match.TickPeriod {
			break // or a server that never stops talking could keep the player from leaving
		}
	}
	for range len(c.posted) {
		(<-c.posted)(c)
	}
	c.Update(time.Now())
}

// awaitSeal plays on for about a round trip, until the server has sealed what the
// player has seen. Otherwise the last seconds before leaving would prove nothing.
func (c *Client) awaitSeal() {
	if c.status != Playing || !c.replica.awaitsSeal(c.seat.confirmedTick()) {
		return
	}
	seen := c.seat.confirmedTick()
	deadline := time.Now().Add(min(2*c.stats().RoundTrip+200*time.Millisecond, time.Second))
	c.send(link.Reliable, &wire.SealRequest{Match: c.welcome.Match})
	for c.status == Playing && c.replica.awaitsSeal(seen) && time.Now().Before(deadline) {
		c.runOnce()
	}
	if c.status == Ended {
		c.err = nil // the player was leaving anyway
	}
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
