package main

import (
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/netproto/link"
)

// line is a sort of connection.
type line uint8

const (
	good   line = iota // 20 to 60 ms
	fair               // 60 to 120 ms, with some jitter and loss
	bad                // 150 to 250 ms, 20 ms of jitter, 5% loss
	bursty             // 200 ms, with stalls and outages every few seconds
)

func (l line) String() string { return [...]string{"good", "fair", "bad", "bursty"}[l] }

func (l line) path(random *fixed.Rand) link.Path {
	ms := func(lo, hi int32) time.Duration { return time.Duration(random.Between(lo, hi)) * time.Millisecond }
	switch l {
	case good:
		return lab.Symmetric(ms(20, 60), ms(0, 3), 0)
	case fair:
		return lab.Symmetric(ms(60, 120), ms(3, 10), 0.01)
	case bad:
		return lab.Symmetric(ms(150, 250), 20*time.Millisecond, 0.05)
	default:
		return lab.Symmetric(200*time.Millisecond, 10*time.Millisecond, 0.02)
	}
}

// weather returns a bursty line's next state, and for how many ticks it lasts.
func weather(calm link.Path, wasCalm bool, random *fixed.Rand) (link.Path, int32) {
	if !wasCalm {
		return calm, random.Between(60, 360)
	}
	storm := calm.Up
	if storm.Outage = random.Between(0, 1) == 0; !storm.Outage {
		storm.Delay += time.Duration(random.Between(60, 250)) * time.Millisecond
		storm.Jitter *= 5
	}
	return link.Both(storm), random.Between(6, 40)
}
