package rules

import "hypersomnia/game/internal/sim/arena"

// Contest is what ruleset 2 adds to the MatchState: a match is some rounds, and it ends.
// The next one starts in the same world.
type Contest struct {
	LiveAt  Tick   // when the round's players may first move
	Matches uint32 // that have ended
	// RoundWins counts by faction, through every match. MatchState.Wins follow the players when they change sides.
	RoundWins [3]uint32
	Played    uint16 // rounds of this match that have ended
	Ending    Ending // of the last round

	// These are set while World.MatchOver.
	Winner   arena.Team // NoTeam for a draw, and where everybody plays alone
	Champion PlayerID   // the winner where everybody plays alone, or Nobody
	Best     PlayerID   // who has the most points

	over, swapped uint8
	losses        [3]uint8 // by team: rounds in a row
	_             [1]uint8
}

// Ending is why a round ended.
type Ending uint8

// The endings.
const (
	TimeUp Ending = iota
	ScoreReached
	Extracted
	Eliminated
	Detonated
	Disarmed

	endingCount
)

// String says it in a few words.
func (e Ending) String() string {
	return [...]string{
		"Time ran out", "The score was reached", "The core got away", "Nobody was left", "The bomb went off", "The bomb was defused", "",
	}[min(e, endingCount)]
}

// Contest returns the match's course. In ruleset 1 it stays at its start.
func (w *World) Contest() *Contest {
	if w.contest.Len() == 0 {
		return &w.noContest
	}
	return w.contest.Get(0)
}

// MatchOver reports whether a match has ended. Its results stand until MatchState.PhaseEnds, when the next one starts.
func (w *World) MatchOver() bool { return w.Contest().over != 0 }

// Frozen reports whether a round has begun, but nobody may move or attack yet.
func (w *World) Frozen() bool { return w.Tick() < w.Contest().LiveAt && w.Match().Phase == Playing }

// WinsNeeded returns the rounds that win a match. Sides are swapped after one round fewer, and the match ends after twice that.
func (w *World) WinsNeeded() int32 { return max(w.Setup.mode.winsNeeded(&w.Setup.Tuning), 1) }

// KillsBy counts a weapon's kills in every match of this world. Ruleset 1 doesn't count them.
func (w *World) KillsBy(weapon Weapon) uint32 {
	if int(weapon) >= w.weaponKills.Len() {
		return 0
	}
	return *w.weaponKills.Get(int(weapon))
}

// closeRound ends the match if the round that has just ended decides it.
func (w *World) closeRound(winner arena.Team, ending Ending) {
	c, m, need := w.contest.Edit(0), w.match.Edit(0), w.WinsNeeded()
	c.Played++
	c.RoundWins[winner]++
	c.Ending = ending
	w.Setup.mode.settle(w, winner)
	metropolis, resistance := m.Wins[arena.Metropolis], m.Wins[arena.Resistance]
	if max(metropolis, resistance) < need && int32(c.Played) < 2*(need-1) {
		return
	}
	c.over, c.Winner, c.Champion = 1, leadingTeam(metropolis, resistance), Nobody
	c.Best, _ = w.top(func(w *World, id PlayerID) int32 { return w.Player(id).Score.Points })
	if w.Setup.info.Solo {
		c.Champion = w.Leader()
	}
	c.Matches++
	m.PhaseEnds = m.Tick + w.Setup.Tuning.Match.Results
	w.emit(Event{Kind: MatchEnded, Player: c.Champion, Team: c.Winner})
}

func leadingTeam(metropolis, resistance int32) arena.Team {
	switch {
	case metropolis > resistance:
		return arena.Metropolis
	case resistance > metropolis:
		return arena.Resistance
	}
	return arena.NoTeam
}

// top returns the player in a team who has the most of something, the first of equals, and whether they have no equal.
func (w *World) top(measure func(*World, PlayerID) int32) (best PlayerID, alone bool) {
	best = Nobody
	var most int32
	for i := range w.Players() {
		if id := PlayerID(i); w.Player(id).Team != arena.NoTeam {
			if has := measure(w, id); best == Nobody || has > most {
				best, most, alone = id, has, true
			} else if has == most {
				alone = false
			}
		}
	}
	return best, alone
}

// openRound comes before a round starts. It begins a new match or its second half, if that is due.
func (w *World) openRound() {
	c, m := w.contest.Edit(0), w.match.Edit(0)
	w.resetBomb()
	newMatch := c.over != 0 || c.Played == 0
	halfTime := !newMatch && c.swapped == 0 && int32(c.Played) >= w.WinsNeeded()-1
	for i := range w.Players() {
		id, p, kit := PlayerID(i), w.players.Edit(i), w.kits.Edit(i)
		survived := p.Alive() && m.Phase != WarmUp && !newMatch && !halfTime
		if p.Team != arena.NoTeam {
			w.withdraw(id)
		}
		w.hold(id, Gun{})
		if kit.keptArmour = p.Armour; !survived {
			w.disarm(id)
			kit.keptArmour, kit.Defuser = 0, 0
		}
		if newMatch && m.Round > 0 { // Before a world's first round, a score is one that a player brought back.
			p.Score, kit.Record, kit.Level = Score{}, Record{}, 0
		}
		if halfTime {
			p.Team = p.Team.Opponent()
		}
		if newMatch || halfTime {
			kit.Money = w.Setup.Tuning.Money.Start
		}
	}
	switch {
	case newMatch:
		*c, m.Wins = Contest{Matches: c.Matches, RoundWins: c.RoundWins, Champion: Nobody, Best: Nobody}, [3]int32{}
	case halfTime:
		c.swapped, c.losses = 1, [3]uint8{}
		m.Wins[arena.Metropolis], m.Wins[arena.Resistance] = m.Wins[arena.Resistance], m.Wins[arena.Metropolis]
		w.emit(Event{Kind: SidesSwapped, Player: Nobody})
	}
	if w.Setup.info.OneLife {
		c.LiveAt = m.Tick + max(w.Setup.Tuning.Bomb.Freeze, 1)
	}
}
