package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// DefuseReach is how near the bomb a defender must be.
const DefuseReach = fixed.Metre * 9 / 5

var bombInfo = ModeInfo{
	Name: "bomb", Title: "Bomb", Map: "docks", CountsRounds: true, SwapsSides: true, OneLife: true,
	About:  "One life a round. The Resistance must blow up one of two sites. Kills and wins pay for better weapons.",
	Duties: [3]string{arena.Metropolis: "Defend the sites", arena.Resistance: "Plant the bomb"},
	Goals:  [3]string{"The Resistance has a bomb", "Guard the sites, or defuse the bomb", "Plant the bomb at a site, and guard it"},
	Needs:  []arena.Kind{arena.BombSite}, unplayable: "the bomb needs a site to be planted at",
	since: Matches, rules: bombMode{},
}

// BombStatus says where the bomb is.
type BombStatus uint8

// The statuses of the bomb.
const (
	NoBomb BombStatus = iota // in other modes, and in the warm-up
	Carried
	Lying
	Planted
	Defused
	Exploded
)

// BombState is the bomb mode's objective. Once it is planted, it explodes at MatchState.PhaseEnds.
type BombState struct {
	Pos      fixed.Vec // unless it is Carried; see World.BombPlace
	WorkEnds Tick      // when Worker will be done
	State    BombStatus
	Carrier  PlayerID // or Nobody
	Worker   PlayerID // who is planting or defusing it, or Nobody
	Site     uint8    // an index into Setup.Sites, once it is planted
}

// Bomb returns the bomb.
func (w *World) Bomb() *BombState {
	if w.bomb.Len() == 0 {
		return &w.noBomb
	}
	return w.bomb.Get(0)
}

// BombPlace returns where the bomb is, or false if there is none.
func (w *World) BombPlace() (fixed.Vec, bool) {
	b := w.Bomb()
	if b.State == Carried {
		pos, _ := w.Place(b.Carrier)
		return pos, true
	}
	return b.Pos, b.State != NoBomb && b.State != Exploded
}

// BombProgress returns how much of the planting or defusing is done.
func (w *World) BombProgress() fixed.Ratio {
	b := w.Bomb()
	if b.Worker == Nobody {
		return 0
	}
	whole := int64(max(w.workTime(b.Worker), 1))
	return fixed.Fraction(min(max(whole-int64(b.WorkEnds)+int64(w.Tick()), 0), whole), whole)
}

// SiteAt returns the index of the bomb site that a place lies in.
func (s *Setup) SiteAt(pos fixed.Vec) (site int, found bool) {
	for i := range s.Sites {
		if pos.Within(s.Sites[i].Pos, s.Sites[i].Radius()) {
			return i, true
		}
	}
	return 0, false
}

func (w *World) workTime(id PlayerID) Tick {
	switch t := &w.Setup.Tuning.Bomb; {
	case w.Bomb().State == Carried:
		return t.Plant
	case w.Kit(id).Defuser != 0:
		return t.QuickDefuse
	default:
		return t.Defuse
	}
}

// bombAction returns what a player on foot could do with the bomb by holding Use.
func (w *World) bombAction(id PlayerID, pos fixed.Vec) Action {
	b := w.Bomb()
	if b.State == NoBomb || w.Match().Phase != Playing || w.Frozen() || b.Worker != Nobody && b.Worker != id {
		return NoAction
	}
	if _, inSite := w.Setup.SiteAt(pos); inSite && b.Carrier == id {
		return Plant
	}
	if b.State == Planted && w.Player(id).Team == arena.Metropolis && pos.Within(b.Pos, DefuseReach) && w.unobstructed(pos, b.Pos) {
		return Defuse
	}
	return NoAction
}

func (w *World) resetBomb() { *w.bomb.Edit(0) = BombState{Carrier: Nobody, Worker: Nobody} }

func (w *World) dropBomb(pos fixed.Vec) {
	carrier := w.Bomb().Carrier
	*w.bomb.Edit(0) = BombState{State: Lying, Pos: pos, Carrier: Nobody, Worker: Nobody}
	w.emit(Event{Kind: BombDropped, Player: carrier, Team: arena.Resistance, Pos: pos})
}

type bombMode struct{ teamFight }

func (bombMode) roundTime(t *Tuning) Tick { return t.Bomb.Freeze + t.Bomb.Time }

func (bombMode) winsNeeded(t *Tuning) int32 { return t.Bomb.Wins }

func (bombMode) limits(t *Tuning) (*int32, *Tick) { return &t.Bomb.Wins, &t.Bomb.Time }

// respawnTime is for those who join or change sides while the round is frozen. After that nobody spawns.
func (bombMode) respawnTime(*Tuning, arena.Team) Tick { return 0 }

func (bombMode) judge(w *World, timeUp bool) {
	var alive [3]int
	for i := range w.Players() {
		if p := w.players.Get(i); p.Alive() {
			alive[p.Team]++
		}
	}
	switch planted := w.Bomb().State == Planted; {
	case w.Frozen():
	case planted && timeUp:
		w.bomb.Edit(0).State, w.bomb.Edit(0).Worker = Exploded, Nobody
		cause := Event{Player: Nobody, Weapon: BombBlast, Serial: uint32(w.Match().Round), Pos: w.Bomb().Pos}
		w.detonate(blast{cause: cause, tuning: w.Setup.Tuning.Bomb.Blast})
		cause.Kind = BombExploded
		w.emit(cause)
		w.endRound(arena.Resistance, Detonated)
	case alive[arena.Resistance] == 0 && !planted:
		w.endRound(arena.Metropolis, Eliminated)
	case alive[arena.Metropolis] == 0:
		w.endRound(arena.Resistance, Eliminated)
	case timeUp:
		w.endRound(arena.Metropolis, TimeUp)
	}
}

func (bombMode) run(w *World) {
	switch b := w.Bomb(); {
	case w.Match().Phase == WarmUp && b.State != NoBomb:
		w.resetBomb()
	case w.Match().Phase == Playing && (b.State == NoBomb || b.State == Lying):
		w.findCarrier()
	case b.Worker != Nobody:
		w.work(b.Worker)
	default:
		for i := range w.Players() {
			if id := PlayerID(i); w.atWork(id) {
				edit := w.bomb.Edit(0)
				edit.Worker, edit.WorkEnds = id, w.Tick()+w.workTime(id)
				w.emitFor(id, Event{Kind: BombHandled, Serial: uint32(w.Tick() / Second)})
				break
			}
		}
	}
}

// findCarrier gives a lying bomb to an attacker who walks over it, and a new one to any attacker.
func (w *World) findCarrier() {
	b, random := w.Bomb(), w.Setup.random(Nobody, uint32(w.Match().Round))
	taker, candidates := Nobody, int32(0)
	for i := range w.Players() {
		id := PlayerID(i)
		pos, _ := w.Place(id)
		if p := w.Player(id); p.Status == Walking && p.Team == arena.Resistance &&
			(b.State == NoBomb || pos.Within(b.Pos, PickupReach) && w.unobstructed(pos, b.Pos)) {
			if candidates++; random.Between(1, candidates) == 1 {
				taker = id
			}
		}
	}
	if taker != Nobody {
		*w.bomb.Edit(0) = BombState{State: Carried, Carrier: taker, Worker: Nobody}
		w.emitFor(taker, Event{Kind: BombTaken})
	}
}

func (w *World) atWork(id PlayerID) bool {
	if p := w.Player(id); p.Input.Buttons&Use == 0 || p.Status != Walking {
		return false
	}
	pos, _ := w.Place(id)
	return w.bombAction(id, pos) != NoAction
}

// work goes on with a planting or a defusing. One that is broken off must start again.
func (w *World) work(id PlayerID) {
	working := w.atWork(id)
	if working && w.Tick() < w.Bomb().WorkEnds {
		return
	}
	b, t := w.bomb.Edit(0), &w.Setup.Tuning
	if b.Worker, b.WorkEnds = Nobody, 0; !working {
		return
	}
	w.award(Event{Player: id, Team: w.Player(id).Team}, Score{Points: bombPoints})
	w.pay(id, t.Money.Objective)
	if b.State == Planted {
		b.State = Defused
		w.emitFor(id, Event{Kind: BombDefused})
		w.endRound(arena.Metropolis, Disarmed)
		return
	}
	b.Pos, _ = w.Place(id)
	site, _ := w.Setup.SiteAt(b.Pos)
	b.State, b.Carrier, b.Site = Planted, Nobody, uint8(site)
	w.match.Edit(0).PhaseEnds = w.Tick() + t.Bomb.Fuse
	w.emitFor(id, Event{Kind: BombPlanted, Amount: int32(site)})
}
