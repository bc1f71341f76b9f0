package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// World is a cosmos with the game's stores in it. Worlds of one Setup can be
// cloned, compared and patched through their Cosmos. Everything that a World
// hands out is for reading: only Step writes. One goroutine uses it at a time.
type World struct {
	*cosmos.Cosmos
	Setup *Setup

	Bodies   *physics.Bodies
	Bullets  *cosmos.Store[Bullet]
	Grenades *cosmos.Store[Grenade]
	match    *cosmos.Table[MatchState]
	players  *cosmos.Table[Player]
	profiles *cosmos.Table[Profile]
	trucks   *cosmos.Table[Truck]
	pickups  *cosmos.Table[Tick]
	core     *cosmos.Table[Core]

	// These came with ruleset 2.
	Drops       *cosmos.Store[Drop]
	smokes      *cosmos.Store[smoke]
	kits        *cosmos.Table[Kit]
	contest     *cosmos.Table[Contest]
	bomb        *cosmos.Table[BombState]
	weaponKills *cosmos.Table[uint32]
	openings    *cosmos.Table[opening]

	// Trace, if set, is called as each system starts, and with SystemCount
	// after the last. It lets a profiler time them while the rules have no clock.
	Trace func(System)

	scratch
}

// scratch is memory that a step reuses. Nothing in it outlasts a step.
type scratch struct {
	stepper *physics.Stepper
	events  []Event
	pressed [MaxPlayers]Buttons // held now, and not a tick ago
	ordered [MaxPlayers]Order   // likewise
	reach   [MaxPlayers]uint8
	entries []entry
	spans   []Span
	near    []cosmos.ID
	gates   []uint16
	before  []pose
	flying  []cosmos.ID
	rays    []physics.Ray
	blasts  []blast

	// These stand in for slots that were never used, and for stores that the ruleset leaves empty.
	absent    Player
	unknown   Profile
	noKit     Kit
	noContest Contest
	noBomb    BombState
}

// NewWorld returns the match's initial state: tick 0, with no players. Deltas name
// stores by their order, so a later ruleset's come last, and stay empty in earlier rulesets.
func NewWorld(s *Setup) *World {
	c := cosmos.New()
	w := &World{
		Cosmos:   c,
		Setup:    s,
		Bodies:   physics.NewBodies(c, s.Scene, len(s.props)+len(s.Trucks)+MaxPlayers+MaxGrenades+1),
		Bullets:  cosmos.NewStore[Bullet](c, "bullets", MaxBullets),
		Grenades: cosmos.NewStore[Grenade](c, "grenades", MaxGrenades),
		match:    cosmos.NewTable[MatchState](c, "match", 1),
		players:  cosmos.NewTable[Player](c, "players", MaxPlayers),
		profiles: cosmos.NewTable[Profile](c, "profiles", MaxPlayers),
		trucks:   cosmos.NewTable[Truck](c, "trucks", len(s.Trucks)),
		pickups:  cosmos.NewTable[Tick](c, "pickups", len(s.Pickups)),
		core:     cosmos.NewTable[Core](c, "core", 1),

		Drops:       cosmos.NewStore[Drop](c, "drops", MaxDrops),
		smokes:      cosmos.NewStore[smoke](c, "smokes", MaxSmokes),
		kits:        cosmos.NewTable[Kit](c, "kits", MaxPlayers),
		contest:     cosmos.NewTable[Contest](c, "contest", 1),
		bomb:        cosmos.NewTable[BombState](c, "bomb", 1),
		weaponKills: cosmos.NewTable[uint32](c, "weapon kills", MaxWeapons),
		openings:    cosmos.NewTable[opening](c, "openings", len(s.Openings)),
	}
	w.Bodies.Gates = gates{w.openings}
	w.openings.Resize(len(s.Openings))
	w.noContest, w.noBomb = Contest{Champion: Nobody, Best: Nobody}, BombState{Carrier: Nobody, Worker: Nobody}
	if s.Has(Matches) {
		w.contest.Resize(1)
		w.bomb.Resize(1)
		w.weaponKills.Resize(MaxWeapons)
		*w.contest.Edit(0), *w.bomb.Edit(0) = w.noContest, w.noBomb
	}
	c.AddCheck(w.validate)
	w.match.Resize(1)
	w.trucks.Resize(len(s.Trucks))
	w.pickups.Resize(len(s.Pickups))
	w.core.Resize(1)
	for _, i := range s.props {
		w.Bodies.AddAsleep(propBody(&s.Map.Objects[i]))
	}
	w.resetObjectives()
	return w
}

// Clone returns a new world in the same state.
func (w *World) Clone() *World {
	clone := NewWorld(w.Setup)
	clone.CopyFrom(w.Cosmos)
	return clone
}

// FlipBit corrupts one bit that no step restores, to prove that a desync is noticed.
func (w *World) FlipBit() { w.match.Edit(0).Stats.TruckMetres ^= 1 << 30 }

// Rekey gives a player to the owner of another key, so that the lab can play a recorded player's part.
func (w *World) Rekey(id PlayerID, key [32]byte) { w.profiles.Edit(int(id)).Key = key }

// Tick returns the number of steps taken.
func (w *World) Tick() Tick { return w.match.Get(0).Tick }

// Match returns the clock, the round and the scores.
func (w *World) Match() *MatchState { return w.match.Get(0) }

// Players returns the slots that have ever been used, by PlayerID. Some may be Absent.
func (w *World) Players() []Player { return w.players.All() }

// Player returns a slot's state, which is Absent for any ID that names no player.
func (w *World) Player(id PlayerID) *Player {
	if int(id) >= w.players.Len() {
		return &w.absent
	}
	return w.players.Get(int(id))
}

// Profile says who is in a slot.
func (w *World) Profile(id PlayerID) *Profile {
	if int(id) >= w.profiles.Len() {
		return &w.unknown
	}
	return w.profiles.Get(int(id))
}

// Bots counts the players that are bots.
func (w *World) Bots() (n int) {
	for id, p := range w.Players() {
		if p.Status != Absent && w.Profile(PlayerID(id)).Bot() {
			n++
		}
	}
	return n
}

// Trucks returns the trucks by TruckID.
func (w *World) Trucks() []Truck { return w.trucks.All() }

// Core returns the raid's objective.
func (w *World) Core() *Core { return w.core.Get(0) }

// PickupReady reports whether Setup.Pickups[i] is there to be taken.
func (w *World) PickupReady(i int) bool { return *w.pickups.Get(i) <= w.Tick() }

// Place returns a player's position and velocity. A rider has no place of
// their own, only a seat, and so can't slide or shake against the truck.
func (w *World) Place(id PlayerID) (pos, vel fixed.Vec) {
	switch p := w.Player(id); p.Status {
	case Walking:
		body := w.Bodies.Get(p.Body)
		return body.Pos, body.Vel
	case Riding:
		body := w.TruckBody(p.Truck)
		return body.Pos.Add(w.Setup.Vehicle(p.Truck).SeatOffsets[p.Seat].Rotate(body.Angle)), body.Vel
	default:
		return p.Fell, fixed.Vec{}
	}
}

// TruckBody returns a truck's body.
func (w *World) TruckBody(id TruckID) *physics.Body { return w.Bodies.Get(w.trucks.Get(int(id)).Body) }

// TruckTeam returns the team that is aboard a truck, or NoTeam if it is empty.
func (w *World) TruckTeam(id TruckID) arena.Team {
	for _, rider := range w.trucks.Get(int(id)).Riders {
		if rider != Nobody {
			return w.Player(rider).Team
		}
	}
	return arena.NoTeam
}

// CorePlace returns where the core is, or false if the mode has none.
func (w *World) CorePlace() (fixed.Vec, bool) {
	core := w.Core()
	if core.Truck != NoTruck {
		body := w.TruckBody(core.Truck)
		return body.Pos.Add(CargoOffset().Rotate(body.Angle)), true
	}
	if body := w.Bodies.Get(core.Body); body != nil {
		return body.Pos, true
	}
	return fixed.Vec{}, false
}
