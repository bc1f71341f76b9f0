package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// noBody is the ID of nothing.
var noBody cosmos.ID

// safeDistance is how far from every enemy a spawn must be to be as good as any other.
const safeDistance = 28 * fixed.Metre

func (w *World) respawnTime(team arena.Team) Tick {
	if w.Match().Phase != Playing {
		return w.Setup.Tuning.Round.Respawn
	}
	return w.Setup.mode.respawnTime(&w.Setup.Tuning, team)
}

func (w *World) respawn(id PlayerID) {
	p, t := w.players.Edit(int(id)), &w.Setup.Tuning
	// People change sides only between rounds, but a bot evens the teams at once.
	if sizes := w.TeamSizes(); w.Profile(id).Bot() && !w.Setup.info.Solo && sizes[p.Team] > sizes[p.Team.Opponent()]+1 {
		w.setTeam(id, p.Team.Opponent())
	}
	if !w.stand(id, w.chooseSpawn(id), fixed.Vec{}) {
		return
	}
	*p = Player{
		Input: p.Input, Status: Walking, Team: p.Team, Body: p.Body, Score: p.Score, Shots: p.Shots, Tally: p.Tally,
		Health: int16(t.Person.Health), Armour: int16(t.Person.SpawnArmour), Stamina: int16(t.Person.Stamina),
		Killer: Nobody, ProtectedTo: w.Tick() + t.Person.Protection,
	}
	if w.Has(Arsenal) {
		kit := w.kits.Edit(int(id))
		kit.wounds, kit.BlindUntil, kit.turretSpent = Kit{}.wounds, 0, 0
	}
	w.Setup.mode.equip(w, id)
	w.emitFor(id, Event{Kind: Spawned})
}

func (t *Tuning) newGun(weapon Weapon) Gun {
	return Gun{Weapon: weapon, Loaded: uint8(t.Guns[weapon].Magazine), Spare: uint16(t.Guns[weapon].Spare)}
}

// stand gives a player a body, in place of their seat if they have one.
func (w *World) stand(id PlayerID, pos, vel fixed.Vec) bool {
	p := w.players.Edit(int(id))
	kind := MetropolisBody
	if p.Team == arena.Resistance {
		kind = ResistanceBody
	}
	body, ok := w.Bodies.Add(physics.Body{Pos: pos, Vel: vel, Kind: kind, Owner: uint32(id)})
	if ok {
		w.vacate(id)
		p.Status, p.Body = Walking, body
	}
	return ok
}

// chooseSpawn goes round the team's spawns from a random one, and takes the
// first that is empty and safe, or else the best.
func (w *World) chooseSpawn(id PlayerID) (best fixed.Vec) {
	spawns, team := w.Setup.Spawns, w.Player(id).Team
	random := w.Setup.random(id, ^uint32(w.Tick()))
	first, bestMerit := int(random.Between(0, int32(len(spawns)-1))), fixed.Metres(-1)
	for i := range spawns {
		spawn := &spawns[(first+i)%len(spawns)]
		if spawn.Team == team.Opponent() && !w.Setup.info.Solo {
			continue
		}
		var merit fixed.Metres
		if !w.occupied(spawn.Pos, PersonRadius, noBody) {
			merit = w.distanceToEnemy(id, spawn.Pos, safeDistance)
		}
		if merit > bestMerit {
			best, bestMerit = spawn.Pos, merit
		}
		if merit == safeDistance {
			break
		}
	}
	return best
}

// distanceToEnemy returns how far a player's nearest living enemy is from a place, up to a limit.
func (w *World) distanceToEnemy(id PlayerID, from fixed.Vec, limit fixed.Metres) fixed.Metres {
	for i := range w.Players() {
		if w.players.Get(i).Alive() && w.Hostile(id, PlayerID(i)) {
			if pos, _ := w.Place(PlayerID(i)); pos.Within(from, limit) {
				limit = pos.Sub(from).Len()
			}
		}
	}
	return limit
}

// bodiesNear returns the bodies that may be within reach. The next call overwrites the list.
func (w *World) bodiesNear(pos fixed.Vec, reach fixed.Metres) []cosmos.ID {
	corner := fixed.Vec{X: reach, Y: reach}
	w.near = w.Bodies.Near(w.near[:0], pos.Sub(corner), pos.Add(corner))
	return w.near
}

// occupied reports whether a body, other than one, is in the way of a circle.
func (w *World) occupied(pos fixed.Vec, radius fixed.Metres, except cosmos.ID) bool {
	for _, id := range w.bodiesNear(pos, radius) {
		if id != except && gapTo(w.Bodies.Get(id), pos) < radius {
			return true
		}
	}
	return false
}

// gapTo returns the distance from a point to a body's edge: exactly for a
// vehicle, and taking anything else for a circle a metre wide.
func gapTo(body *physics.Body, pos fixed.Vec) fixed.Metres {
	if !IsVehicle(body) {
		return pos.Sub(body.Pos).Len() - fixed.Metre/2
	}
	return gapToBox(body.Pos, body.Angle, halfSize(body.Kind), pos)
}

func gapToBox(centre fixed.Vec, angle fixed.Angle, half, pos fixed.Vec) fixed.Metres {
	local := pos.Sub(centre).Rotate(-angle)
	return fixed.Vec{X: max(local.X.Abs()-half.X, 0), Y: max(local.Y.Abs()-half.Y, 0)}.Len()
}
