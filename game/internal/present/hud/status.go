package hud

import (
	"cmp"
	"slices"

	"hypersomnia/cosmos/fixed"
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
	rules.Record
	Money int32
	Level uint8
}

// Status is a copy of what the HUD and the menus show of a world.
type Status struct {
	// Setup is nil before the first capture.
	Setup   *rules.Setup
	Tick    rules.Tick
	Match   rules.MatchState
	Contest rules.Contest
	// Roster lists everybody, best first.
	Roster  []Member
	Viewer  rules.PlayerID
	Me      rules.Player
	Items   [rules.SlotCount]rules.Gun
	Loadout rules.Loadout
	Shop    Shop

	mode                  rules.ModeInfo
	over, frozen          bool
	killLimit, winsNeeded int32
	bomb                  rules.BombState // as confirmed

	hand          uint8   // the slot
	spread        float64 // radians to either side
	hiding        bool
	scoped        bool
	furthestThrow float64
	carrying      bool    // the bomb
	work          float64 // how much of the viewer's planting or defusing is done, or negative
	action        rules.Action
	offered       rules.Weapon   // by TakeGun or TakeDrop
	vehicle       *rules.Vehicle // that the viewer rides or may board
	truck         rules.Truck    // that the viewer rides
}

// Shop is what the viewer can buy.
type Shop struct {
	// Trading says that weapons are bought and not chosen, and Open that the viewer may buy just now.
	Trading, Open bool
	// Seconds are left for buying in this round.
	Seconds int
	Money   int32
	Defuser bool
	Prices  [rules.OrderCount]int32
	MayBuy  [rules.OrderCount]bool
}

func shopOf(w *rules.World, id rules.PlayerID) (s Shop) {
	if s.Trading = w.Shopping(); !s.Trading {
		return s
	}
	s.Open, s.Money, s.Defuser = w.MayShop(id), w.Kit(id).Money, w.Kit(id).Defuser != 0
	if w.Match().Phase == rules.Playing {
		s.Seconds = secondsBetween(w.Tick(), w.Contest().LiveAt+w.Setup.Tuning.Bomb.BuyTime)
	}
	for order := range rules.OrderCount {
		s.Prices[order], s.MayBuy[order] = w.Price(order), s.Open && w.MayBuy(id, order)
	}
	return s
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
		Setup: predicted.Setup, Tick: predicted.Tick(), Match: *confirmed.Match(), Contest: *confirmed.Contest(), Roster: s.Roster[:0],
		Viewer: viewer, Me: *own.Player(viewer), Items: own.Inventory(viewer), Loadout: own.LoadoutOf(viewer), Shop: shopOf(own, viewer),
		mode: predicted.Setup.Mode.Info(), over: confirmed.MatchOver(), frozen: predicted.Frozen(),
		killLimit: confirmed.KillLimit(), winsNeeded: confirmed.WinsNeeded(), bomb: *confirmed.Bomb(), work: -1,
	}
	if s.Me.Alive() {
		s.captureHands(own)
	}
	for i, p := range confirmed.Players() {
		if id := rules.PlayerID(i); p.Status != rules.Absent {
			kit := confirmed.Kit(id)
			s.Roster = append(s.Roster, Member{id, p.Team, p.Status, p.Score, *confirmed.Profile(id), kit.Record, kit.Money, kit.Level})
		}
	}
}

// captureHands copies what a living viewer holds and can do.
func (s *Status) captureHands(w *rules.World) {
	id := s.Viewer
	s.hand, s.spread, s.furthestThrow = w.HandSlot(id), w.Spread(id).Radians(), w.ThrowDistance(0).Float()
	s.scoped, s.carrying = w.Zoom(id) > fixed.One, w.Bomb().Carrier == id
	s.hiding = w.Hiding(id)
	if w.Bomb().Worker == id {
		s.work = w.BombProgress().Float()
	}
	var target int
	switch s.action, target = w.UseOf(id); s.action {
	case rules.GetOut:
		s.truck, s.vehicle = w.Trucks()[s.Me.Truck], w.Setup.Vehicle(s.Me.Truck)
	case rules.Board:
		s.vehicle = w.Setup.Vehicle(rules.TruckID(target))
	case rules.TakeGun:
		s.offered = rules.GunOf(w.Setup.Pickups[target].Kind)
	case rules.TakeDrop:
		_, drop := w.Drops.At(target)
		s.offered = drop.Gun.Weapon
	}
}

// standing is what a player plays for where everybody plays alone.
func (s *Status) standing(m *Member) int {
	switch {
	case s.Setup.Mode == rules.GunGame:
		return int(m.Level)
	case s.mode.Solo:
		return int(m.Kills)
	}
	return 0
}

// ranked is a copy that shares nothing with s.
func (s *Status) ranked() Status {
	copied := *s
	copied.Roster = slices.Clone(s.Roster)
	slices.SortStableFunc(copied.Roster, func(a, b Member) int {
		return cmp.Or(s.standing(&b)-s.standing(&a), cmp.Compare(b.Points, a.Points), cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths))
	})
	return copied
}

func (s *Status) secondsUntil(t rules.Tick) int { return secondsBetween(s.Tick, t) }

// secondsBetween counts whole seconds, rounding up.
func secondsBetween(now, then rules.Tick) int {
	return int((max(then, now) - now + rules.Second - 1) / rules.Second)
}
