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
	if sizes := w.TeamSizes(); w.Profile(id).Bot() && sizes[p.Team] > sizes[p.Team.Opponent()]+1 {
		w.setTeam(id, p.Team.Opponent())
	}
	if !w.stand(id, w.chooseSpawn(id, p.Team), fixed.Vec{}) {
		return
	}
	*p = Player{
		Input: p.Input, Status: Walking, Team: p.Team, Body: p.Body, Score: p.Score, Shots: p.Shots, Tally: p.Tally,
		Health: int16(t.Person.Health), Armour: int16(t.Person.SpawnArmour), Stamina: int16(t.Person.Stamina),
		Killer: Nobody, ProtectedTo: w.Tick() + t.Person.Protection,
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
func (w *World) chooseSpawn(id PlayerID, team arena.Team) (best fixed.Vec) {
	spawns := w.Setup.Spawns
	random := w.Setup.random(id, ^uint32(w.Tick()))
	first, bestMerit := int(random.Between(0, int32(len(spawns)-1))), fixed.Metres(-1)
	for i := range spawns {
		spawn := &spawns[(first+i)%len(spawns)]
		if spawn.Team == team.Opponent() {
			continue
		}
		var merit fixed.Metres
		if !w.occupied(spawn.Pos, PersonRadius, noBody) {
			merit = w.distanceToTeam(spawn.Pos, team.Opponent(), safeDistance)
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

// distanceToTeam returns how far the team's nearest living player is, up to a limit.
func (w *World) distanceToTeam(from fixed.Vec, team arena.Team, limit fixed.Metres) fixed.Metres {
	for i := range w.Players() {
		if p := w.players.Get(i); p.Alive() && p.Team == team {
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
// truck, and taking anything else for a circle a metre wide.
func gapTo(body *physics.Body, pos fixed.Vec) fixed.Metres {
	if body.Kind != TruckBody {
		return pos.Sub(body.Pos).Len() - fixed.Metre/2
	}
	return gapToTruck(body.Pos, body.Angle, pos)
}

func gapToTruck(centre fixed.Vec, angle fixed.Angle, pos fixed.Vec) fixed.Metres {
	local := pos.Sub(centre).Rotate(-angle)
	return fixed.Vec{X: max(local.X.Abs()-truckHalfLength, 0), Y: max(local.Y.Abs()-truckHalfWidth, 0)}.Len()
}
