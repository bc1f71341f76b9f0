package scene

import (
	"math"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Bomb is the bomb mode's objective. Unless a field says otherwise, it is the rules.BombState's.
type Bomb struct {
	Pos             Vec
	State           rules.BombStatus
	Carrier, Worker rules.PlayerID
	// Progress is that of the planting or defusing, from 0 to 1. Fuse is the time that a planted bomb has left.
	Progress, Fuse float64
	// Hidden says that the viewer is a defender who can't see it.
	Hidden bool
}

// Beeps counts up, ever faster, while the fuse burns. The bomb beeps and blinks at each whole number.
func (b *Bomb) Beeps() float64 { return 1000 - 12*math.Sqrt(b.Fuse) }

func (s *Stage) captureBomb(w *rules.World, area Box) {
	b := w.Bomb()
	pos, present := w.BombPlace()
	s.bomb = Bomb{Pos: VecOf(pos), State: b.State, Carrier: b.Carrier, Worker: b.Worker, Progress: w.BombProgress().Float()}
	s.bomb.Hidden = present && s.hasEye && s.team != arena.Resistance && !s.sees(w, area, pos)
	if b.State == rules.Planted && w.Match().Phase == rules.Playing {
		s.bomb.Fuse = max(seconds(w.Match().PhaseEnds)-s.now(), 0)
	}
}
