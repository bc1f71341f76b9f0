package cheat

import (
	"time"

	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

// fastRun is how long a fast clock gains, before it falls back to where an honest one would be.
const fastRun = 8 * time.Second

// FastClock returns a client.Hooks.NewPacer whose clock runs fast by a share, and ignores the server.
func FastClock(share float64) func(time.Duration, prediction.Tick, time.Time) prediction.Pacer {
	return func(period time.Duration, first prediction.Tick, now time.Time) prediction.Pacer {
		fast := time.Duration(float64(period) / (1 + share))
		return &fastClock{prediction.NewClock(fast, first, now), period, fast, first, now}
	}
}

type fastClock struct {
	*prediction.Clock
	honest, fast time.Duration // periods
	first        prediction.Tick
	started      time.Time
}

func (c *fastClock) Report(_, _ prediction.Tick) {}

func (c *fastClock) Take(now time.Time) (prediction.Tick, time.Time, bool) {
	if run := now.Sub(c.started).Truncate(c.honest); run >= fastRun {
		c.first, c.started = c.first+prediction.Tick(run/c.honest), c.started.Add(run)
		c.Clock = prediction.NewClock(c.fast, c.first, c.started)
	}
	return c.Clock.Take(now)
}

// FaultAt returns a client.Hooks.Alter that flips one lasting bit, at a tick or as soon after it as it can.
func FaultAt(tick rules.Tick) func(*rules.World) bool {
	planted := false
	return func(confirmed *rules.World) bool {
		if planted || confirmed.Tick() < tick {
			return false
		}
		confirmed.FlipBit()
		planted = true
		return true
	}
}
