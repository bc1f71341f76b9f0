package recording

import (
	"sort"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// stretch is a part of the recording in which a match runs tick for tick, or no match does.
type stretch struct {
	at    Tick
	match *MatchTrack
	first rules.Tick
}

// leadsTo reports whether the match can have reached next, with or without a pause.
func (s stretch) leadsTo(next stretch) bool {
	return next.first >= s.first && Tick(next.first-s.first) <= next.at-s.at
}

// Locate returns the match that is on at a tick, and that match's own tick. The
// match is nil in the menus. Its tick stands still in a pause, and may be a
// little past Match.Last where a client's prediction ran ahead.
func (f *File) Locate(at Tick) (*MatchTrack, rules.Tick) {
	next := sort.Search(len(f.stretches), func(i int) bool { return f.stretches[i].at > at })
	if next == 0 || f.stretches[next-1].match == nil {
		return nil, 0
	}
	s := f.stretches[next-1]
	tick := s.first + rules.Tick(at-s.at)
	if next < len(f.stretches) && f.stretches[next].match == s.match {
		tick = min(tick, f.stretches[next].first)
	}
	return s.match, min(tick, s.match.head())
}

// At returns the place in the recording where the match reaches one of its ticks.
func (m *MatchTrack) At(tick rules.Tick) Tick {
	next := sort.Search(len(m.stretches), func(i int) bool { return m.stretches[i].first >= tick })
	s := m.stretches[max(next-1, 0)]
	return s.at + Tick(max(tick, s.first)-s.first)
}

// Views reads what the window showed. It keeps the chunk that it read last, so one goroutine uses it.
type Views struct {
	file  *File
	chunk *chunk
	views stored.Views
}

// Views returns a reader of the window's frames, or nil if the recording has none.
func (f *File) Views() *Views {
	if len(f.views) == 0 {
		return nil
	}
	return &Views{file: f}
}

// At returns what was showing at a tick, or false before the first frame.
func (v *Views) At(at Tick) (view View, shown bool, err error) {
	c := latestRun(v.file.views, uint32(at))
	if c == nil {
		return view, false, nil
	}
	if c != v.chunk {
		v.chunk, v.views = nil, stored.Views{}
		if err := v.file.decode(c, &v.views); err != nil {
			return view, false, err
		}
		v.chunk = c
	}
	for _, frame := range v.views.Views {
		if c.tick+uint32(frame.After) > uint32(at) {
			break
		}
		if frame.Flags >= hasMenu {
			view.Screen, view.Menu = frame.Screen, frame.Menu
		}
		view.X, view.Y = float32(frame.X)/cursorGrain, float32(frame.Y)/cursorGrain
		view.CursorHidden, view.Scoreboard, view.LargeMap = frame.Flags&cursorHidden != 0, frame.Flags&scoreboardUp != 0, frame.Flags&largeMapUp != 0
	}
	return view, true, nil
}

// Check decodes every frame.
func (v *Views) Check() error {
	for _, c := range v.file.views {
		if _, _, err := v.At(Tick(c.tick)); err != nil {
			return err
		}
	}
	return nil
}

// Participant is somebody who played in a recording.
type Participant struct {
	Name string
	Key  secure.PublicKey // zero for a bot
}

// Participants lists who played, in order of arrival. It comes from the notes,
// and is for lists: who held a slot is in the state.
func (f *File) Participants() (all []Participant) {
	seen := map[Participant]bool{}
	for _, n := range f.Notes {
		if p := (Participant{n.TargetName, n.TargetKey}); n.Kind == Joined && !seen[p] {
			seen[p] = true
			all = append(all, p)
		}
	}
	return all
}
