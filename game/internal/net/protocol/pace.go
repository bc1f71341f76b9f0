package protocol

import "hypersomnia/game/internal/sim/rules"

// The steady send rates, in packets a second. One in between is used only on the way up.
const (
	FullRate  = int(rules.Second)
	HalfRate  = FullRate / 2
	LeastRate = FullRate / 3
)

// MaxRepeats is how many later snapshots may carry a turn again.
const MaxRepeats = 2

// ReceivedCounts is where wire.Snapshot.Received starts again.
const ReceivedCounts = 64

// Pace spreads packets evenly over the ticks.
type Pace struct{ credit int }

// Due is called once a tick, and reports whether to send in it.
func (p *Pace) Due(rate int) bool {
	p.credit += rate
	due := p.credit >= FullRate
	p.credit %= FullRate
	return due
}
