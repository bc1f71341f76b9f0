package rules

import (
	"hypersomnia/game/internal/sim/arena"
)

func (w *World) applyCommands(commands []Command) {
	reseated := false
	for i := range commands {
		c := &commands[i]
		present := w.Player(c.Player).Status != Absent
		switch {
		case c.Team > arena.Resistance:
		case c.Kind == Restart:
			w.startRound()
		case c.Kind == Join && !present && c.Player < MaxPlayers:
			w.join(c, reseated)
			reseated = false
		case c.Kind == Leave && present:
			reseated = i+1 < len(commands) && w.rejoins(c.Player, &commands[i+1])
			w.forfeit(c.Player)
			w.withdraw(c.Player)
			if reseated && w.Has(Arsenal) {
				w.disarm(c.Player)
			}
			w.emitFor(c.Player, Event{Kind: Left})
			*w.players.Edit(int(c.Player)) = Player{}
			*w.profiles.Edit(int(c.Player)) = Profile{}
			if !reseated {
				w.resetKit(c.Player)
			}
		case c.Kind == Spectate && present:
			w.leaveFor(c.Player, arena.NoTeam)
		case c.Kind == ChooseTeam && present && c.Team == arena.NoTeam:
			w.leaveFor(c.Player, w.bestTeam(c.Player))
		case c.Kind == ChooseTeam && present && w.MayChoose(c.Player, c.Team):
			w.leaveFor(c.Player, c.Team)
		}
	}
}

// rejoins reports whether a command puts a person who is leaving straight back in their slot.
// That is how a server changes a name or a side, which costs them neither their money nor their record.
func (w *World) rejoins(id PlayerID, next *Command) bool {
	return next.Kind == Join && next.Player == id && next.Team <= arena.Resistance && !next.Profile.Bot() && next.Profile.Key == w.Profile(id).Key
}

func (w *World) join(c *Command, keepKit bool) {
	slots := max(w.players.Len(), int(c.Player)+1)
	w.players.Resize(slots)
	w.profiles.Resize(slots)
	*w.profiles.Edit(int(c.Player)) = c.Profile
	if !keepKit {
		w.resetKit(c.Player)
	}
	p := w.players.Edit(int(c.Player))
	*p = Player{Status: Dead, Team: c.Team, Score: c.Score, Killer: Nobody}
	if p.Team == arena.NoTeam {
		p.Team = w.bestTeam(c.Player)
	}
	if p.Score != (Score{}) && w.Match().Phase == Playing { // Rejoining is no quicker than respawning.
		p.RespawnAt = w.Tick() + w.respawnTime(p.Team)
	}
	w.emitFor(c.Player, Event{Kind: Joined})
}

func (w *World) resetKit(id PlayerID) {
	if w.Has(Arsenal) {
		w.kits.Resize(w.players.Len())
		*w.kits.Edit(int(id)) = Kit{Money: w.Setup.Tuning.Money.Start}
		w.forgetWoundsBy(id)
	}
}

// leaveFor is a change of sides that a player asked for.
func (w *World) leaveFor(id PlayerID, team arena.Team) {
	if w.Player(id).Team != team {
		w.forfeit(id)
		w.setTeam(id, team)
	}
}

// forfeit scores a death for a person who walks out of a round at under half health, so that doing so denies no point.
func (w *World) forfeit(id PlayerID) {
	p := w.Player(id)
	if p.Alive() && w.Match().Phase == Playing && !w.Profile(id).Bot() && 2*int32(p.Health) < w.Setup.Tuning.Person.Health {
		w.players.Edit(int(id)).Score.Deaths++
		w.match.Edit(0).Points[p.Team.Opponent()]++
	}
}

// setTeam makes a spectator of a player with NoTeam. Changing sides is no
// quicker a way back into a round than dying is.
func (w *World) setTeam(id PlayerID, team arena.Team) {
	p := w.players.Edit(int(id))
	if p.Team == team {
		return
	}
	if p.Alive() && w.Match().Phase == Playing {
		p.RespawnAt = w.Tick() + w.respawnTime(team)
	}
	w.withdraw(id)
	p.Team, p.Killer, p.KilledBy = team, Nobody, NoWeapon
	if team == arena.NoTeam {
		p.Status = Spectating
	}
	w.emitFor(id, Event{Kind: ChangedTeam})
}

// withdraw takes a player out of the world, and frees whatever they held.
func (w *World) withdraw(id PlayerID) {
	pos, _ := w.Place(id)
	w.vacate(id)
	if w.Bomb().Carrier == id {
		w.dropBomb(pos)
	}
	p := w.players.Edit(int(id))
	p.Status, p.Fell, p.Health, p.ReloadedAt = Dead, pos, 0, 0
}

// vacate gives up a player's body or seat. The caller sets the new status.
func (w *World) vacate(id PlayerID) {
	p := w.players.Edit(int(id))
	if p.Status == Riding {
		w.trucks.Edit(int(p.Truck)).Riders[p.Seat] = Nobody
	}
	if p.Gun().Weapon == Turret {
		w.kits.Edit(int(id)).turretSpent = w.Setup.Tuning.newGun(Turret).Loaded - p.Gun().Loaded
		w.drawBest(id)
		w.raise(id)
	}
	if w.Core().Dragger == id {
		w.core.Edit(0).Dragger = Nobody
	}
	w.Bodies.Remove(p.Body)
	p.Body, p.Truck, p.Seat = noBody, 0, 0
}
