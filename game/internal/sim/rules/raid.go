package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

const (
	// WinchReach is how near its centre must be to the core's for a truck to load it.
	WinchReach = 7 * fixed.Metre
	// WinchSpeed is the most that the truck may be moving meanwhile.
	WinchSpeed = 4 * fixed.Metre

	ropeLength = fixed.Metre * 3 / 2
	ropeBreaks = 4 * fixed.Metre
)

var raidInfo = ModeInfo{
	Name: "raid", Title: "Raid", Map: "island", CountsRounds: true, SwapsSides: true, Loadouts: true,
	About:    "The Resistance must take a heavy core from Metropolis's base to the extraction point in time. Bring a truck.",
	Duties:   [3]string{arena.Metropolis: "Defend the core", arena.Resistance: "Steal the core"},
	Goals:    [3]string{"The Resistance is after the core", "Keep the core until time runs out", "Take the core to the extraction point"},
	Outcomes: [3]string{arena.Metropolis: "The core was held", arena.Resistance: "The core got away"},
	Needs:    []arena.Kind{arena.Core, arena.Extraction}, unplayable: "a raid needs a core and an extraction point",
	since: Original, rules: raid{},
}

type raid struct{ teamFight }

func (raid) reset(w *World) { w.placeCore(w.Setup.Core.Pos) }

func (raid) roundTime(t *Tuning) Tick { return t.Raid.Time }

func (raid) winsNeeded(t *Tuning) int32 { return t.Raid.Wins }

func (raid) limits(t *Tuning) (*int32, *Tick) { return &t.Raid.Wins, &t.Raid.Time }

func (raid) respawnTime(t *Tuning, team arena.Team) Tick {
	if team == arena.Resistance {
		return t.Raid.AttackerRespawn
	}
	return t.Raid.DefenderRespawn
}

// judge ends a round that the defenders win. The attackers win in run, once the core has moved.
func (raid) judge(w *World, timeUp bool) {
	if timeUp {
		w.endRound(arena.Metropolis, TimeUp)
	}
}

func (raid) run(w *World) {
	pos, ok := w.CorePlace()
	if !ok {
		return
	}
	core := w.core.Edit(0)
	bearer := core.Dragger
	if core.Truck != NoTruck {
		bearer = w.trucks.Get(int(core.Truck)).Riders[0]
	}
	goal, phase := &w.Setup.Extraction, w.Match().Phase
	arrived := pos.Within(goal.Pos, goal.Size.X/2)
	switch {
	case arrived && phase == Playing:
		w.award(Event{Player: bearer, Team: arena.Resistance}, Score{Points: extractPoints})
		w.endRound(arena.Resistance, Extracted)
	case arrived && phase == WarmUp, core.ReturnAt != 0 && w.Tick() >= core.ReturnAt:
		w.placeCore(w.Setup.Core.Pos)
		w.emit(Event{Kind: CoreReturned, Player: Nobody, Pos: w.Setup.Core.Pos})
	case core.Truck != NoTruck:
		w.timeCore(core, w.TruckTeam(core.Truck) == arena.Resistance)
		w.carryCore(core)
	default:
		w.timeCore(core, bearer != Nobody || core.Winched > 0 || pos.Within(w.Setup.Core.Pos, DragReach))
		w.dragCore(core, pos)
		w.winchCore(core, pos)
	}
}

func (w *World) removeCore() {
	core := w.core.Edit(0)
	w.Bodies.Remove(core.Body)
	*core = Core{Truck: NoTruck, Dragger: Nobody}
}

// placeCore leaves the core lying at a place.
func (w *World) placeCore(pos fixed.Vec) {
	w.removeCore()
	w.core.Edit(0).Body, _ = w.Bodies.Add(physics.Body{Pos: pos, Kind: CoreBody})
}

func (w *World) timeCore(core *Core, attended bool) {
	if attended {
		core.ReturnAt = 0
	} else if core.ReturnAt == 0 {
		core.ReturnAt = w.Tick() + w.Setup.Tuning.Raid.Return
	}
}

// carryCore drops the core off a truck that is wrecked or captured.
func (w *World) carryCore(core *Core) {
	if w.trucks.Get(int(core.Truck)).Health > 0 && w.TruckTeam(core.Truck) != arena.Metropolis {
		return
	}
	pos, ok := w.placeBeside(core.Truck, CargoOffset(), arena.Core.DefaultSize().X/2)
	if !ok {
		pos = w.TruckBody(core.Truck).Pos
	}
	w.placeCore(pos)
	w.emit(Event{Kind: CoreDropped, Player: Nobody, Pos: pos})
}

func (w *World) dragCore(core *Core, pos fixed.Vec) {
	if core.Dragger == Nobody {
		return
	}
	hand, _ := w.Place(core.Dragger)
	rope := hand.Sub(pos)
	if length := rope.Len(); length > ropeBreaks {
		core.Dragger = Nobody
	} else if length > ropeLength {
		w.Bodies.Edit(core.Body).Vel = rope.WithLen(min(8*(length-ropeLength), w.Setup.Tuning.Person.Walk))
	}
}

// winchCore loads the core on a truck whose Resistance driver waits beside it.
func (w *World) winchCore(core *Core, pos fixed.Vec) {
	for i := range w.Trucks() {
		driver, body := w.trucks.Get(i).Riders[0], w.TruckBody(TruckID(i))
		if w.Player(driver).Team != arena.Resistance || !w.Setup.Vehicle(TruckID(i)).Hauls || !body.Pos.Within(pos, WinchReach) ||
			!body.Vel.Within(fixed.Vec{}, WinchSpeed) || !w.unobstructed(body.Pos, pos) {
			continue
		}
		if core.Winched++; Tick(core.Winched) >= w.Setup.Tuning.Raid.Winch {
			w.Bodies.Remove(core.Body)
			*core = Core{Truck: TruckID(i), Dragger: Nobody}
			w.emitFor(driver, Event{Kind: CoreLoaded})
		}
		return
	}
	core.Winched = 0
}
