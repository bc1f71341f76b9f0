package hud

import (
	"cmp"
	"slices"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Member is one player in the match.
type Member struct {
	ID     rules.PlayerID
	Team   arena.Team
	Status rules.Status
	rules.Score
	rules.Profile
}

// Status is a copy of what the HUD and the menus show of a world.
type Status struct {
	// Setup is nil before the first capture.
	Setup *rules.Setup
	Tick  rules.Tick
	Match rules.MatchState
	// Roster lists everybody, best first.
	Roster []Member
	Viewer rules.PlayerID
	Me     rules.Player
	Items  [rules.SlotCount]rules.Gun

	killLimit int32
	spread    float64 // radians to either side
	action    rules.Action
	target    int
	truck     rules.Truck // that the viewer rides
	core      rules.Core
}

// Member returns a player's entry, which is blank for one who has left.
func (s *Status) Member(id rules.PlayerID) Member {
	if i := slices.IndexFunc(s.Roster, func(m Member) bool { return m.ID == id }); i >= 0 {
		return s.Roster[i]
	}
	return Member{ID: rules.Nobody}
}

func (s *Status) capture(predicted, confirmed *rules.World, viewer rules.PlayerID) {
	// Whether the viewer lives is the server's to say. While both worlds agree on that, the predicted one is fresher.
	own := predicted
	if own.Player(viewer).Alive() != confirmed.Player(viewer).Alive() || !own.Player(viewer).Alive() {
		own = confirmed
	}
	*s = Status{
		Setup: predicted.Setup, Tick: predicted.Tick(), Match: *confirmed.Match(), Roster: s.Roster[:0],
		Viewer: viewer, Me: *own.Player(viewer), Items: own.Inventory(viewer), killLimit: confirmed.KillLimit(), core: *predicted.Core(),
	}
	if s.Me.Alive() {
		s.spread = own.Spread(viewer).Radians()
		s.action, s.target = own.UseOf(viewer)
	}
	if s.Me.Status == rules.Riding {
		s.truck = own.Trucks()[s.Me.Truck]
	}
	for i, p := range confirmed.Players() {
		if id := rules.PlayerID(i); p.Status != rules.Absent {
			s.Roster = append(s.Roster, Member{id, p.Team, p.Status, p.Score, *confirmed.Profile(id)})
		}
	}
}

// ranked is a copy that shares nothing with s.
func (s *Status) ranked() Status {
	copied := *s
	copied.Roster = slices.Clone(s.Roster)
	slices.SortStableFunc(copied.Roster, func(a, b Member) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths))
	})
	return copied
}

// secondsUntil counts whole seconds to a tick, rounding up.
func (s *Status) secondsUntil(t rules.Tick) int {
	return int((max(t, s.Tick) - s.Tick + rules.Second - 1) / rules.Second)
}

func teams() [2]arena.Team { return [2]arena.Team{arena.Metropolis, arena.Resistance} }
