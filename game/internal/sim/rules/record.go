package rules

import (
	"slices"

	"hypersomnia/cosmos/fixed"
)

// Record is what a player has done in this match, beside their Score.
type Record struct {
	Assists int32
	Damage  int32 // to enemies' health and armour
	// Fired counts bullets, each pellet as one, and Hits those that hurt an enemy.
	Fired, Hits int32
}

// Accuracy returns the share of a player's bullets that hurt an enemy.
func (r Record) Accuracy() fixed.Ratio {
	return fixed.Fraction(int64(min(max(r.Hits, 0), r.Fired)), int64(max(r.Fired, 1)))
}

// wound is the harm that one enemy has done to a player.
type wound struct {
	Amount int16
	By     PlayerID
	_      uint8
}

// assistShare is how much of a person's health, as a fraction of 1 over this, earns an assist.
const assistShare = 4

// counts reports whether a blow goes on the record of whoever dealt it.
func (w *World) counts(victim PlayerID, blow Event) bool {
	return w.Has(Matches) && w.Match().Phase == Playing && w.Player(blow.Player).Status != Absent && w.byEnemy(victim, blow)
}

// noteHarm records what a blow took from its victim. The blow of a bullet is an Impact.
func (w *World) noteHarm(victim PlayerID, blow Event, harm int32) {
	if !w.counts(victim, blow) {
		return
	}
	record := &w.kits.Edit(int(blow.Player)).Record
	if record.Damage += harm; blow.Kind == Impact {
		record.Hits++
	}
	wounds := &w.kits.Edit(int(victim)).wounds
	for i, old := range wounds.Items() {
		if old.By == blow.Player {
			harm += int32(old.Amount)
			wounds.Remove(i)
			break
		}
	}
	if latest := (wound{Amount: int16(min(harm, 1<<15-1)), By: blow.Player}); !wounds.Push(latest) {
		wounds.Remove(0)
		wounds.Push(latest)
	}
}

// creditAssist rewards the enemy who did a victim the most harm, other than the killer, if it was enough.
func (w *World) creditAssist(victim PlayerID, kill Event) {
	best := wound{Amount: int16(w.Setup.Tuning.Person.Health / assistShare), By: Nobody}
	for _, old := range w.Kit(victim).wounds.Items() {
		if old.By != kill.Player && old.Amount >= best.Amount && w.Hostile(old.By, victim) {
			best = old
		}
	}
	if best.By != Nobody && w.Match().Phase == Playing {
		assist := Event{Kind: Assist, Player: best.By, Victim: victim, Team: w.Player(best.By).Team, Pos: kill.Pos}
		w.kits.Edit(int(best.By)).Record.Assists++
		w.award(assist, Score{Points: assistPoints})
		w.emit(assist)
	}
}

// forgetWoundsBy keeps a slot's next player from getting the last one's assists.
func (w *World) forgetWoundsBy(id PlayerID) {
	for i := range w.kits.Len() {
		if at := slices.IndexFunc(w.kits.Get(i).wounds.Items(), func(old wound) bool { return old.By == id }); at >= 0 {
			w.kits.Edit(i).wounds.Remove(at)
		}
	}
}
