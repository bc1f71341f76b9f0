package rules

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// MayBoard reports whether a vehicle works, has a free seat, and is open to a team. A team's own is closed
// to the enemy only while it stands at its home. Where everybody plays alone, any empty one is open.
func (w *World) MayBoard(id TruckID, team arena.Team) bool {
	truck := w.trucks.Get(int(id))
	if w.Setup.info.Solo {
		return truck.Health > 0 && truck.Aboard() == 0
	}
	return truck.Health > 0 && truck.Aboard() < int(w.Setup.Vehicle(id).Seats) && w.TruckTeam(id) != team.Opponent() &&
		(w.Setup.Trucks[id].Team != team.Opponent() || !w.atHome(id))
}

func (w *World) atHome(id TruckID) bool {
	return w.TruckBody(id).Pos.Within(w.Setup.Trucks[id].Pos, 2*w.Setup.Vehicle(id).HalfLength)
}

func (w *World) truckToBoard(pos fixed.Vec, team arena.Team) TruckID {
	nearest, reach := NoTruck, BoardReach
	for i := range w.Trucks() {
		body := w.TruckBody(TruckID(i))
		if gap := gapTo(body, pos); gap < reach && w.MayBoard(TruckID(i), team) && w.unobstructed(pos, body.Pos) {
			nearest, reach = TruckID(i), gap
		}
	}
	return nearest
}

// sit puts a player in a truck's first free seat, which the caller knows there is.
func (w *World) sit(id PlayerID, in TruckID) {
	truck, p := w.trucks.Edit(int(in)), w.players.Edit(int(id))
	seat := slices.Index(truck.Riders[:], Nobody)
	w.vacate(id)
	truck.Riders[seat] = id
	p.Status, p.Truck, p.Seat = Riding, in, uint8(seat)
	if seat != 0 && p.Seat == w.Setup.Vehicle(in).Turret {
		turret := w.Setup.Tuning.newGun(Turret)
		turret.Loaded -= min(turret.Loaded, w.Kit(id).turretSpent)
		w.hold(id, turret)
		w.raise(id)
	}
	w.emitFor(id, Event{Kind: Boarded})
}

// changeSeat moves a rider to the wheel, or else to the turret, if that is free.
func (w *World) changeSeat(id PlayerID) {
	in := w.Player(id).Truck
	if riders := &w.trucks.Get(int(in)).Riders; riders[0] == Nobody || riders[w.Setup.Vehicle(in).Turret] == Nobody {
		w.sit(id, in)
	}
}

func (w *World) getOut(id PlayerID) {
	p := w.Player(id)
	door := w.Setup.Vehicle(p.Truck).SeatOffsets[p.Seat]
	pos, ok := w.placeBeside(p.Truck, door, PersonRadius)
	if ok && w.stand(id, pos, w.TruckBody(p.Truck).Vel.MulDiv(1, 2)) {
		w.emitFor(id, Event{Kind: Alighted})
	}
}

// placeBeside finds room for a circle next to a truck: at a door, at the door
// opposite, or else at an end. The place is never in or beyond a wall or on a
// cliff, and has no other body in it unless they all do.
func (w *World) placeBeside(id TruckID, door fixed.Vec, radius fixed.Metres) (best fixed.Vec, found bool) {
	const clearance = fixed.Metre / 8
	body, v := w.TruckBody(id), w.Setup.Vehicle(id)
	side, end := v.HalfWidth+radius+clearance, v.HalfLength+radius+clearance
	if door.Y < 0 {
		side = -side
	}
	for _, offset := range [...]fixed.Vec{
		{X: door.X, Y: side}, {X: door.X, Y: -side}, {X: -end, Y: door.Y}, {X: end, Y: door.Y},
		{X: -v.HalfLength, Y: side}, {X: -v.HalfLength, Y: -side}, {X: v.HalfLength, Y: side}, {X: v.HalfLength, Y: -side},
		{X: -end}, {X: end},
	} {
		pos := body.Pos.Add(offset.Rotate(body.Angle))
		if !w.Bodies.Free(pos, radius) || !w.unobstructed(body.Pos, pos) || w.cliffBetween(body.Pos, pos) {
			continue
		}
		if !w.occupied(pos, radius, w.trucks.Get(int(id)).Body) {
			return pos, true
		}
		if !found {
			best, found = pos, true
		}
	}
	return best, found
}
