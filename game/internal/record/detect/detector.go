package detect

import (
	"hypersomnia/game/internal/sim/rules"
)

// MaxPlayers is the most players that one detector follows. Any who come later are left out.
const MaxPlayers = 4096

// Tick is what a match track holds for one step.
type Tick struct {
	// At is the tick by which findings name this step.
	At rules.Tick
	// World is the state after the step, which holds the inputs that were applied.
	World  *rules.World
	Events []rules.Event
	// Substituted marks the inputs that the server made up.
	Substituted [rules.MaxPlayers]bool
	// Lag is how many ticks each player's confirmed state was behind their input's tick. A bot has none.
	Lag [rules.MaxPlayers]uint8
	// Arrivals sum up the time since the last tick that had any.
	Arrivals []Arrival
}

// Arrival is the server's word on when one player's inputs reached it.
type Arrival struct {
	Player  rules.PlayerID
	Packets int
	// LeastEarly and MostEarly bound how many ticks ahead of the server the player's newest input was.
	LeastEarly, MostEarly int
}

// Detector gathers evidence from consecutive ticks. A jump in the world's tick,
// or another match, starts its picture of the screens afresh and keeps the rest.
type Detector struct {
	past     history
	subjects []*subject
	seated   [rules.MaxPlayers]*subject
}

// subject is one player under observation.
type subject struct {
	id       rules.PlayerID
	profile  rules.Profile
	samples  [testCount][]sample
	dodges   []dodge
	aimError []Point
	reaction []Point
	watch
	clock clockWatch
}

// watch is what is remembered of a player's last moments.
type watch struct {
	screens [16]screen // by tick
	// steady counts the ticks in a row, up to now, in which the screen and the input are known.
	steady  int
	enemies [rules.MaxPlayers]acquaintance
	aim     aimWatch
	trigger [markCount]triggerWatch
}

// New returns a detector that has seen nothing.
func New() *Detector { return &Detector{} }

// Observe takes the next tick. It keeps nothing that t points to.
func (d *Detector) Observe(t *Tick) {
	if !d.past.follows(t.World) {
		d.past = history{setup: t.World.Setup}
		for _, s := range d.subjects {
			s.watch, s.clock = watch{}, clockWatch{}
		}
	}
	for i := range t.World.Players() {
		if s := d.subject(t.World, rules.PlayerID(i)); s != nil {
			s.observe(t, &d.past)
		}
	}
	for _, a := range t.Arrivals {
		if s := d.subject(t.World, a.Player); s != nil {
			s.timeArrivals(t.At, a)
		}
	}
	d.past.add(t.World)
}

// subject tells apart those who use one slot in turn. It returns nil for an empty slot.
func (d *Detector) subject(w *rules.World, id rules.PlayerID) *subject {
	if w.Player(id).Status == rules.Absent {
		return nil
	}
	profile := w.Profile(id)
	if s := d.seated[id]; s != nil && s.profile == *profile {
		return s
	}
	for _, s := range d.subjects {
		if s.id == id && s.profile == *profile {
			s.watch, s.clock, d.seated[id] = watch{}, clockWatch{}, s
			return s
		}
	}
	if len(d.subjects) == MaxPlayers {
		return nil
	}
	d.seated[id] = &subject{id: id, profile: *profile}
	d.subjects = append(d.subjects, d.seated[id])
	return d.seated[id]
}

func (s *subject) observe(t *Tick, past *history) {
	now := s.screenAt(t.World.Tick())
	drawn := past.draw(now, t, s.id)
	s.acquaint(t, now, drawn)
	if !drawn || t.Substituted[s.id] {
		s.steady = 0
		return
	}
	s.steady++
	s.plotShots(t, now)
	s.watchSnaps(now)
	s.watchDodges(now)
	s.watchTrigger(now)
	s.watchWalls(now)
}

func (s *subject) screenAt(tick rules.Tick) *screen {
	return &s.screens[tick%rules.Tick(len(s.screens))]
}

// tally notes a chance to do something, and whether it was taken.
func (s *subject) tally(test testID, now *screen, other rules.PlayerID, taken bool) {
	s.samples[test] = append(s.samples[test], chance(now.at, other, taken))
}
