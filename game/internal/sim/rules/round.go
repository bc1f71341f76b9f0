package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

func (w *World) runRound() {
	m := w.match.Edit(0)
	due := m.Tick >= m.PhaseEnds
	switch m.Phase {
	case WarmUp:
		w.warmUp(m)
	case Playing:
		if m.Tick%Second == 0 && !w.contested() {
			m.Phase, m.PhaseEnds = WarmUp, 0
		} else {
			w.Setup.mode.judge(w, due)
		}
	case Results:
		if due {
			w.startRound()
		}
	}
	if w.Shopping() && !w.Frozen() {
		return
	}
	for i := range w.Players() {
		if p := w.players.Get(i); p.Status == Dead && m.Tick >= p.RespawnAt {
			w.respawn(PlayerID(i))
		}
	}
}

func (w *World) contested() bool {
	sizes := w.TeamSizes()
	if w.Setup.info.Solo {
		return sizes[arena.Metropolis]+sizes[arena.Resistance] > 1
	}
	return sizes[arena.Metropolis] > 0 && sizes[arena.Resistance] > 0
}

func (w *World) warmUp(m *MatchState) {
	w.balanceTeams()
	switch {
	case !w.contested():
		m.PhaseEnds = 0
	case m.PhaseEnds == 0:
		m.PhaseEnds = m.Tick + w.Setup.Tuning.Round.WarmUp
	case m.Tick >= m.PhaseEnds:
		w.startRound()
	}
}

func (w *World) endRound(winner arena.Team, ending Ending) {
	m := w.match.Edit(0)
	m.Phase, m.PhaseEnds, m.Winner = Results, m.Tick+w.Setup.Tuning.Round.Results, winner
	m.Wins[winner]++
	m.Stats.Rounds++
	w.emit(Event{Kind: RoundEnded, Player: Nobody, Team: winner})
	if w.Has(Matches) {
		w.closeRound(winner, ending)
	}
}

func (w *World) startRound() {
	if w.Has(Matches) {
		w.openRound()
	}
	m := w.match.Edit(0)
	m.Phase, m.PhaseEnds, m.Points = Playing, m.Tick+w.Setup.mode.roundTime(&w.Setup.Tuning), [3]int32{}
	m.Round++
	w.balanceTeams()
	for i := range w.Players() {
		if p := w.players.Edit(i); p.Team != arena.NoTeam {
			w.withdraw(PlayerID(i))
			p.RespawnAt = 0
		}
	}
	w.clearProjectiles()
	w.resetProps()
	w.resetOpenings()
	w.resetObjectives()
	w.emit(Event{Kind: RoundStarted, Player: Nobody})
}

func (w *World) clearProjectiles() {
	removeAll(w.Bullets)
	removeAll(w.Drops)
	removeAll(w.smokes)
	for slot := range w.Grenades.Slots() {
		if id, g := w.Grenades.At(slot); g != nil {
			w.Bodies.Remove(g.Body)
			w.Grenades.Remove(id)
		}
	}
}

func removeAll[T any](store *cosmos.Store[T]) {
	for slot := range store.Slots() {
		id, _ := store.At(slot)
		store.Remove(id)
	}
}

// resetProps reads every prop, once a round, but writes only those that have moved.
func (w *World) resetProps() {
	for slot, i := range w.Setup.props {
		home := propBody(&w.Setup.Map.Objects[i])
		if id, body := w.Bodies.At(slot); body.Pos != home.Pos || body.Angle != home.Angle {
			w.teleport(id, home.Pos, home.Angle)
		}
	}
}

func (w *World) resetObjectives() {
	for i := range w.Setup.Trucks {
		w.sendHome(TruckID(i))
	}
	for i := range w.Setup.Pickups {
		*w.pickups.Edit(i) = 0
	}
	w.removeCore()
	w.Setup.mode.reset(w)
}

func (w *World) teleport(id cosmos.ID, pos fixed.Vec, angle fixed.Angle) {
	body := w.Bodies.Edit(id)
	body.Pos, body.Angle, body.Vel, body.Spin = pos, angle, fixed.Vec{}, 0
}

func propBody(o *arena.Object) physics.Body {
	return physics.Body{Pos: o.Pos, Angle: o.Angle, Kind: CrateBody + uint16(o.Kind-arena.Crate)}
}
