package rules

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/sim/arena"
)

// Mode is what the players play for.
type Mode uint8

// The modes. Their numbers are stored: add new ones last.
const (
	Deathmatch Mode = iota
	Raid
	Bomb
	GunGame
	FreeForAll

	ModeCount
)

var modes = [ModeCount]*ModeInfo{
	Deathmatch: &deathmatchInfo,
	Raid:       &raidInfo,
	Bomb:       &bombInfo,
	GunGame:    &gunGameInfo,
	FreeForAll: &freeForAllInfo,
}

// ModeInfo is all that the rest of the game knows of a mode. Its arrays are by team, with a spectator's text under NoTeam.
type ModeInfo struct {
	Name, Title string // for the command line, and for menus
	About       string
	// Map is the built-in map for a match that names none.
	Map string
	// Duties are shown while choosing a team, and Goals during a round, with {kills} replaced by World.KillLimit.
	Duties, Goals [3]string
	// Outcomes say how a team won a round, where that needs saying.
	Outcomes [3]string
	// CountsRounds says that a team's score is the rounds that it has won, and not its points in this one.
	CountsRounds bool
	// SwapsSides says that the players change teams at half-time, since the Resistance always attacks.
	SwapsSides bool
	// Solo says that everybody plays alone. Players still have a team, which means nothing: see World.Hostile.
	Solo bool
	// OneLife says that the dead wait for the next round, and that weapons are bought, not found.
	OneLife bool
	// Loadouts says that players choose what they spawn with.
	Loadouts bool
	// Needs are the objects that a map must have, besides spawns. The mode puts them in play.
	Needs []arena.Kind

	issuesGuns bool   // players have the guns that the mode gives them, and no others
	unplayable string // the error about a map that lacks one of Needs
	since      Feature
	rules      modeRules
}

// modeRules is a mode's part in a step. It holds no state: that belongs in the world's stores.
type modeRules interface {
	// reset puts the objectives in place, in a new world and at the start of each round.
	reset(w *World)
	roundTime(t *Tuning) Tick
	// winsNeeded is the number of rounds that win a match.
	winsNeeded(t *Tuning) int32
	// limits returns where the tuning keeps the score that wins, if there is one, and the time of a round.
	limits(t *Tuning) (score *int32, time *Tick)
	// respawnTime is how long a team's dead wait while a round is on.
	respawnTime(t *Tuning, team arena.Team) Tick
	// equip arms a player who has just spawned.
	equip(w *World, id PlayerID)
	// scoreKill counts a death in a round. The blow names the killer and the weapon.
	scoreKill(w *World, victim PlayerID, blow Event)
	// judge runs early in each tick of a round, and calls endRound once it is decided.
	judge(w *World, timeUp bool)
	// settle comes once a round has ended.
	settle(w *World, winner arena.Team)
	// run is the last system of every tick, in any phase.
	run(w *World)
}

// teamFight is what a mode gets unless it says otherwise. Each mode embeds it.
type teamFight struct{}

func (teamFight) reset(*World) {}

func (teamFight) run(*World) {}

func (teamFight) settle(*World, arena.Team) {}

func (teamFight) winsNeeded(*Tuning) int32 { return 1 }

func (teamFight) respawnTime(t *Tuning, _ arena.Team) Tick { return t.Round.Respawn }

func (teamFight) equip(w *World, id PlayerID) {
	if w.Has(Arsenal) {
		w.equipLoadout(id)
		return
	}
	p, t := w.players.Edit(int(id)), &w.Setup.Tuning
	p.Guns = [2]Gun{Primary: t.newGun(t.Person.SpawnGun), Sidearm: t.newGun(Pistol)}
	p.Grenades = uint8(t.Grenade.AtSpawn)
	if t.Person.SpawnGun == NoWeapon {
		p.Slot = Sidearm
	}
}

func (teamFight) scoreKill(w *World, victim PlayerID, blow Event) {
	switch {
	case w.byEnemy(victim, blow):
		w.match.Edit(0).Points[blow.Team]++
		w.award(blow, Score{Kills: 1, Points: killPoints})
	case blow.Friendly:
		w.award(blow, Score{Points: -killPoints})
	}
}

// Info describes the mode. One that this build doesn't know has only a name.
func (m Mode) Info() ModeInfo {
	if m >= ModeCount {
		return ModeInfo{Name: fmt.Sprintf("mode %d", uint8(m))}
	}
	return *modes[m]
}

// String returns the name that the command line uses.
func (m Mode) String() string { return m.Info().Name }

// Modes lists the modes of a ruleset.
func (r Ruleset) Modes() (all []Mode) {
	for m := range ModeCount {
		if r.Has(modes[m].since) {
			all = append(all, m)
		}
	}
	return all
}

// ModeNames lists every mode's name, by number.
func ModeNames() (names []string) {
	for m := range ModeCount {
		names = append(names, m.String())
	}
	return names
}

// ModeChoices lists the modes in a sentence, such as "deathmatch or raid".
func ModeChoices() string {
	names := ModeNames()
	return strings.Join(names[:ModeCount-1], ", ") + " or " + names[ModeCount-1]
}

// ParseMode is the reverse of Mode.String.
func ParseMode(name string) (Mode, error) {
	if i := slices.Index(ModeNames(), name); i >= 0 {
		return Mode(i), nil
	}
	return 0, fmt.Errorf("there is no mode %q: choose %s", name, ModeChoices())
}

// ModeTitle returns what players call the mode of this name, or the name if this build has no such mode.
func ModeTitle(name string) string {
	if mode, err := ParseMode(name); err == nil {
		return mode.Info().Title
	}
	return name
}

// SetLimits sets what a server's owner chooses. The score is in kills, or in rounds
// where the mode counts those, and a gun game has none. A zero leaves the default.
func (t *Tuning) SetLimits(mode Mode, scoreLimit int, roundTime Tick, friendlyFire bool) {
	if t.Match.FriendlyFire = 0; friendlyFire {
		t.Match.FriendlyFire = 1
	}
	if mode >= ModeCount {
		return
	}
	score, time := modes[mode].rules.limits(t)
	if scoreLimit > 0 && score != nil {
		*score = int32(min(scoreLimit, maxScore))
		if score == &t.Round.MinKills {
			t.Round.KillsAPlayer = 0
		}
	}
	if roundTime > 0 {
		*time = min(roundTime, maxTuned)
	}
}

// maxScore keeps a match's rounds within Contest.Played.
const maxScore = 30000
