package match

import (
	"math"
	"time"

	"hypersomnia/game/internal/sim/rules"
)

const (
	// TickPeriod is the length of a tick.
	TickPeriod = time.Second / time.Duration(rules.Second)
	// History is how many ticks a server can send again. It outlasts link.SilenceTimeout.
	History = 1024
)

// Ticks returns how many ticks it takes to fill a span of game time.
func Ticks(d time.Duration) rules.Tick {
	whole := d / time.Second * time.Duration(rules.Second)
	part := (d%time.Second*time.Duration(rules.Second) + time.Second - 1) / time.Second
	return rules.Tick(min(max(whole+part, 0), math.MaxUint32))
}
