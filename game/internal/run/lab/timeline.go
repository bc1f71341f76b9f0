package lab

import (
	"fmt"
	"slices"

	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// Everybody is the Client of an event that names none.
const Everybody = -1

// Action is something that an event makes happen.
type Action string

// The actions.
const (
	Join        Action = "join" // a client whose first move this is starts outside
	Leave       Action = "leave"
	Stall       Action = "stall" // the client's process stands still
	StallServer Action = "stall-server"
	Desync      Action = "desync"     // flips a lasting bit in the client's confirmed world
	NextMatch   Action = "next-match" // on the same map, with the next seed
)

// Actions lists them all.
var Actions = []Action{Join, Leave, Stall, StallServer, Desync, NextMatch}

// Event is one entry of a run's timeline. It happens after the lab's tick At.
type Event struct {
	At     rules.Tick
	Client int
	// For, unless zero, is how long Link or a stall lasts. Expect then judges how much a figure grew in that time.
	For rules.Tick
	// Link is laid over the client's link, little by little if Over is set.
	Link   linkspec.Change
	Over   rules.Tick
	Do     Action
	Expect []Budget
}

// timeline is how far a run has got through its events.
type timeline struct {
	next    int
	watches []watch
	journal []Event // of Do
}

// watch is a budget that is judged at the end of an event.
type watch struct {
	Budget
	client      int
	from, until rules.Tick
	before      float64
}

// begin sends away the clients who join later, and runs the events of tick 0.
func (l *Lab) begin() {
	for index, b := range l.clients {
		first := slices.IndexFunc(l.config.Events, func(e Event) bool { return e.concerns(index) && (e.Do == Join || e.Do == Leave) })
		if first >= 0 && l.config.Events[first].Do == Join {
			b.absent = true
			b.Close()
		}
	}
	l.follow()
}

func (e *Event) concerns(index int) bool { return e.Client == Everybody || e.Client == index }

// follow does what is due after a tick.
func (l *Lab) follow() {
	t := &l.timeline
	for ; t.next < len(l.config.Events) && l.config.Events[t.next].At <= l.ticks; t.next++ {
		l.happen(l.config.Events[t.next])
	}
	l.reshape()
	t.watches = slices.DeleteFunc(t.watches, func(w watch) bool {
		if w.until > l.ticks {
			return false
		}
		when := fmt.Sprintf(" at %v", Duration(w.until))
		if w.from < w.until {
			when = fmt.Sprintf(" from %v to %v", Duration(w.from), Duration(w.until))
		}
		c := l.clientReport(l.clients[w.client])
		l.problems = w.judge(l.problems, w.client, rounded(c.Figure(w.Key)-w.before), when)
		return true
	})
}

// Do makes an event happen now, whatever its At, and notes it in the Journal.
func (l *Lab) Do(e Event) {
	e.At = l.ticks
	l.timeline.journal = append(l.timeline.journal, e)
	l.happen(e)
	l.reshape()
}

func (l *Lab) happen(e Event) {
	switch e.Do {
	case StallServer:
		l.stalled = max(l.stalled, e.At+e.For)
	case NextMatch:
		l.nextMatch()
	}
	for index, b := range l.clients {
		if !e.concerns(index) {
			continue
		}
		if !e.Link.IsZero() {
			b.link.events = append(b.link.events, e)
		}
		b.act(e)
		for _, budget := range e.Expect {
			w := watch{Budget: budget, client: index, from: e.At, until: e.At + e.For}
			if c := l.clientReport(b); e.For > 0 {
				w.before = c.Figure(budget.Key)
			}
			l.timeline.watches = append(l.timeline.watches, w)
		}
	}
}

func (b *linkedClient) act(e Event) {
	switch e.Do {
	case Join:
		b.absent = false
		b.Reopen()
	case Leave:
		b.absent = true
		b.Close()
	case Stall:
		b.stalled = max(b.stalled, e.At+e.For)
	case Desync:
		b.fault = cheat.FaultAt(0)
		b.planted++
	}
}

func (l *Lab) nextMatch() {
	last := l.server.Match()
	setup, err := rules.NewSetup(last.Setup.Map, last.Setup.Mode, last.Setup.Seed+1, last.Setup.Tuning)
	if err != nil {
		l.problems = append(l.problems, "the next match did not start: "+err.Error())
		return
	}
	l.server.ChangeMatch(&match.Match{ID: l.matchID(setup), Setup: setup, MapFile: last.MapFile})
}

func (l *Lab) reshape() {
	for _, b := range l.clients {
		if len(b.link.events) > 0 {
			l.network.SetPath(b.host.Addr(), b.link.at(l.ticks))
		}
	}
}

// layers is a link, with the events that are changing it. So events may overlap, and each undoes only itself.
type layers struct {
	base, now link.Path
	events    []Event
}

func (s *layers) at(tick rules.Tick) link.Path {
	s.events = slices.DeleteFunc(s.events, func(e Event) bool { return e.For > 0 && tick >= e.At+e.For })
	for len(s.events) > 0 && s.events[0].For == 0 && tick >= s.events[0].At+s.events[0].Over {
		s.base, s.events = s.events[0].Link.Apply(s.base), s.events[1:]
	}
	s.now = s.base
	for _, e := range s.events {
		if tick < e.At+e.Over {
			s.now = linkspec.Blend(s.now, e.Link.Apply(s.now), float64(tick-e.At)/float64(e.Over))
		} else {
			s.now = e.Link.Apply(s.now)
		}
	}
	return s.now
}

// count numbers the ticks of a run as its recording does: from 0, through all its matches.
type count struct {
	reached rules.Tick // by the server or by a client's clock
	// A shift is added to a tick of a match. It may wrap around.
	shift  rules.Tick
	shifts map[[16]byte]rules.Tick
}

func (c *count) begin(m *match.Match, w *rules.World) {
	if c.shift = c.reached - w.Tick(); c.shifts == nil {
		c.shifts = map[[16]byte]rules.Tick{}
	}
	c.shifts[m.ID] = c.shift
}

func (c *count) reach(tick rules.Tick) { c.reached = max(c.reached, tick) }
