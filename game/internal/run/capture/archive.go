package capture

import (
	"sync"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

const (
	// volumeTicks is the longest automatic file of a server, so that the size cap has files to remove.
	volumeTicks = recording.Tick(3600 * rules.Second)
	// overlapTicks is how long a file stays open after the next has begun, for signatures that are on their way.
	overlapTicks = recording.Tick(15 * rules.Second)
)

// Archive records a dedicated server, and keeps its players' reports. A file
// that was asked for holds every match; automatic ones hold a match or an hour
// each. The server's goroutine calls its methods, and none but CloseReport waits for the disk.
type Archive struct {
	spare atomic.Pointer[rules.World] // for the first keyframe of the match that is being prepared

	target      Target
	identity    secure.Identity
	volumeTicks recording.Tick

	match             *match.Match
	world             *rules.World
	current, previous *volume // either may be nil
	working           sync.WaitGroup
	tidiedAt          time.Time

	mu      sync.Mutex
	reports []Report
	clips   []*clip
}

// volume is one file.
type volume struct {
	*Recording
	track
}

// OpenArchive starts recording, and looks through the library for earlier reports.
func OpenArchive(target Target, identity secure.Identity) (*Archive, error) {
	a := &Archive{target: target, identity: identity, volumeTicks: volumeTicks, tidiedAt: time.Now()}
	if err := a.nextVolume(); err != nil {
		return nil, err
	}
	a.working.Go(a.findReports)
	return a, nil
}

func (a *Archive) nextVolume() error {
	a.retire()
	a.previous, a.current = a.current, nil
	r, err := a.target.Start(recording.FromServer, a.identity)
	if r != nil {
		a.current = &volume{r, track{writer: r.Writer}}
	}
	return err
}

func (a *Archive) retire() {
	if a.previous != nil {
		a.working.Go(a.previous.Finish)
		a.previous = nil
	}
}

// Observer returns what to add to the server's observers.
func (a *Archive) Observer() server.Observer {
	current := func(do func(*track)) {
		if a.current != nil {
			do(&a.current.track)
		}
	}
	// A file takes only the signatures of its own segments.
	both := func(do func(*track)) {
		if current(do); a.previous != nil {
			do(&a.previous.track)
		}
	}
	return server.Observer{
		Preparing: a.prepare, Began: a.begin, Applied: a.turn, Reported: a.report,
		Ended:    func() { current((*track).end) },
		Arrived:  func(bySlot *[rules.MaxPlayers]server.Arrival) { current(func(t *track) { t.arrive(bySlot) }) },
		Said:     func(line *wire.Chat) { current(func(t *track) { t.say(line) }) },
		Sealed:   func(at rules.Tick, sealed seal.Seal) { both(func(t *track) { t.seal(at, sealed) }) },
		Endorsed: func(at rules.Tick, all []seal.Endorsement) { both(func(t *track) { t.endorse(at, all) }) },
	}
}

func (a *Archive) prepare(m *match.Match) { a.spare.Store(rules.NewWorld(m.Setup)) }

func (a *Archive) begin(m *match.Match, world *rules.World) {
	var spares []*rules.World
	if spare := a.spare.Swap(nil); spare != nil && spare.Setup == m.Setup {
		spares = append(spares, spare)
	}
	if a.match != nil && a.target.Path == "" {
		_ = a.nextVolume() // an automatic file's failure is only a warning
		a.retire()         // no signature outlives its match
	}
	if a.match, a.world = m, world; a.current != nil {
		a.current.match = a.current.writer.BeginMatch(m, world, spares...)
	}
}

func (a *Archive) turn(turn *match.Turn, world *rules.World, events []rules.Event) {
	if a.current == nil {
		return
	}
	a.current.turn(turn, world, events)
	if !turn.Closes {
		return
	}
	switch now := a.current.Now(); {
	case now >= a.volumeTicks && a.target.Path == "":
		a.current.end()
		if _ = a.nextVolume(); a.current != nil {
			a.current.begin(a.match, world)
		}
	case now >= overlapTicks:
		a.retire()
	}
}

// Tidy applies the library's limits once an hour. Each new file does so too, but an empty server starts none.
func (a *Archive) Tidy(now time.Time) {
	if a.target.Automatic && a.target.Path == "" && now.Sub(a.tidiedAt) >= time.Hour {
		a.tidiedAt = now
		a.working.Go(func() { prune(library.Default(), a.target.log()) })
	}
}

// Close finishes the files. Close the server first.
func (a *Archive) Close() {
	a.retire()
	if a.current != nil {
		a.current.Finish()
	}
	a.working.Wait()
}
