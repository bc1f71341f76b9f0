package rules

import (
	"slices"

	"hypersomnia/game/internal/sim/arena"
)

var freeForAllInfo = ModeInfo{
	Name: "ffa", Title: "Free for all", Map: "arena", Solo: true, Loadouts: true,
	About:  "Everybody is an enemy. The first to reach the kill limit wins.",
	Duties: [3]string{arena.Metropolis: "Outscore everybody", arena.Resistance: "Outscore everybody"},
	Goals:  [3]string{"First to {kills} kills", "First to {kills} kills", "First to {kills} kills"},
	since:  Matches, rules: freeForAll{},
}

var gunGameInfo = ModeInfo{
	Name: "gungame", Title: "Gun game", Map: "arena", Solo: true, issuesGuns: true,
	About:  "Each kill gives you the next gun, and a knife sets its victim back. A last kill with the knife wins.",
	Duties: [3]string{arena.Metropolis: "Kill with every gun", arena.Resistance: "Kill with every gun"},
	Goals:  [3]string{"A kill with every gun, then the knife", "A kill with every gun, then the knife", "A kill with every gun, then the knife"},
	since:  Matches, rules: gunGame{},
}

// Leader returns the player who is ahead of all others where everybody plays alone, or Nobody.
func (w *World) Leader() PlayerID {
	if best, alone := w.top(standing); alone {
		return best
	}
	return Nobody
}

func standing(w *World, id PlayerID) int32 {
	if w.Setup.info.issuesGuns {
		return int32(w.Kit(id).Level)
	}
	return w.Player(id).Score.Kills
}

type freeForAll struct{ teamFight }

func (freeForAll) roundTime(t *Tuning) Tick { return t.Solo.Time }

func (freeForAll) limits(t *Tuning) (*int32, *Tick) { return &t.Solo.Kills, &t.Solo.Time }

func (freeForAll) judge(w *World, timeUp bool) {
	if best, _ := w.top(standing); standing(w, best) >= w.KillLimit() {
		w.endRound(arena.NoTeam, ScoreReached)
	} else if timeUp {
		w.endRound(arena.NoTeam, TimeUp)
	}
}

// ladder goes from the guns that are easiest to kill with to the hardest.
var ladder = [...]Weapon{
	Rifle, Submachine, Carbine, MachineGun, Suppressed, AutoShotgun, BattleRifle, Shotgun,
	Marksman, Sniper, Launcher, MachinePistol, SawnOff, Revolver, Pistol, Knife,
}

// Ladder returns the weapon of each level of a gun game. The winner's level is one beyond it.
func Ladder() []Weapon { return slices.Clone(ladder[:]) }

type gunGame struct{ freeForAll }

func (gunGame) roundTime(t *Tuning) Tick { return t.Solo.GunGameTime }

func (gunGame) limits(t *Tuning) (*int32, *Tick) { return nil, &t.Solo.GunGameTime }

func (gunGame) equip(w *World, id PlayerID) {
	w.rearm(id, w.Setup.Tuning.newGun(ladder[min(int(w.Kit(id).Level), len(ladder)-1)]))
}

// scoreKill promotes for a kill with the level's weapon or with the knife, so that nobody is stuck without rounds.
func (g gunGame) scoreKill(w *World, victim PlayerID, blow Event) {
	g.freeForAll.scoreKill(w, victim, blow)
	level := int(w.Kit(blow.Player).Level)
	if !w.counts(victim, blow) || level == len(ladder) || blow.Weapon != ladder[level] && blow.Weapon != Knife {
		return
	}
	if lost := &w.kits.Edit(int(victim)).Level; blow.Weapon == Knife && *lost > 0 && int(*lost) < len(ladder) {
		*lost--
	}
	w.kits.Edit(int(blow.Player)).Level++
	if w.Player(blow.Player).Alive() {
		g.equip(w, blow.Player)
		w.raise(blow.Player)
	}
	w.emitFor(blow.Player, Event{Kind: Promoted, Amount: int32(level + 1), Weapon: ladder[min(level+1, len(ladder)-1)]})
}
