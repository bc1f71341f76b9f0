package detect

import (
	"math"
	"slices"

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
	past     forecast
	subjects []*subject
	seated   [rules.MaxPlayers]*subject
	// spottedAt is when each player was last given away to all of their enemies.
	spottedAt [rules.MaxPlayers]rules.Tick
	screen    screen // of the player in hand
}

// subject is one player under observation.
type subject struct {
	id       rules.PlayerID
	profile  rules.Profile
	samples  [testCount][]sample
	aimError []Point
	reaction []Point
	*watch   // while they are seated
}

// watch is what is remembered of a player's last moments.
type watch struct {
	enemies [rules.MaxPlayers]acquaintance
	// briefedAt is the last time that the player may have learnt of anybody, in a way that can't be followed.
	briefedAt rules.Tick
	shotAt    rules.Tick
	clock     clockWatch
}

// New returns a detector that has seen nothing.
func New() *Detector { return &Detector{} }

// Observe takes the next tick. It keeps nothing that t points to.
func (d *Detector) Observe(t *Tick) {
	w := t.World
	follows := d.past.follows(w)
	if !follows {
		d.past.restart(w)
		clear(d.spottedAt[:])
		for id := range d.seated {
			d.unseat(rules.PlayerID(id))
		}
	}
	d.noteObjectives(w)
	for i := range w.Players() {
		s := d.subject(w, rules.PlayerID(i))
		if s == nil || !follows {
			continue
		}
		if s.listen(t); d.draw(t, s) {
			s.plotShot(t, &d.screen)
			if d.follow(s, &d.screen); w.Tick()%shortest == 0 {
				d.noteTemptation(w, s)
			}
		}
		if w.Tick()%shortest == 0 {
			s.endAll(w.Tick())
		}
	}
	for _, a := range t.Arrivals {
		if s := d.subject(w, a.Player); s != nil {
			s.timeArrivals(t.At, a)
		}
	}
	d.past.add(w)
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
	d.unseat(id)
	if d.seated[id] = d.find(id, profile); d.seated[id] != nil {
		d.seated[id].watch = &watch{briefedAt: w.Tick()}
	}
	return d.seated[id]
}

// find adds a player who is new, and returns nil if there is no room.
func (d *Detector) find(id rules.PlayerID, profile *rules.Profile) *subject {
	i := slices.IndexFunc(d.subjects, func(s *subject) bool { return s.id == id && s.profile == *profile })
	if i < 0 {
		if i = len(d.subjects); i == MaxPlayers {
			return nil
		}
		d.subjects = append(d.subjects, &subject{id: id, profile: *profile})
	}
	return d.subjects[i]
}

// Add takes over the evidence of a detector that has watched what came next.
func (d *Detector) Add(later *Detector) {
	for _, part := range later.subjects {
		later.unseat(part.id)
		s := d.find(part.id, &part.profile)
		if s == nil {
			continue
		}
		s.aimError, s.reaction = append(s.aimError, part.aimError...), append(s.reaction, part.reaction...)
		for id := range testCount {
			for _, next := range part.samples[id] {
				s.tally(id, next)
			}
		}
	}
}

func (d *Detector) unseat(id rules.PlayerID) {
	if s := d.seated[id]; s != nil {
		s.endAll(math.MaxUint32)
		s.watch, d.seated[id] = nil, nil
	}
}
