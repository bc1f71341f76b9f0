package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// Vehicle is a kind of vehicle. Whatever its kind, one in a match is a Truck with a TruckID.
type Vehicle struct {
	Kind  arena.Kind
	Seats uint8
	// SeatOffsets are the seats' places when the nose points along +X. Seat 0 is the driver's.
	SeatOffsets [Seats]fixed.Vec
	// Turret is the seat whose rider fires a Turret in place of their own weapons, or 0.
	Turret uint8
	// Hauls says that it can winch up a raid's core.
	Hauls                 bool
	HalfLength, HalfWidth fixed.Metres
	// Tuning is set in a Setup's vehicles.
	Tuning *TruckTuning

	since  Feature
	body   uint16
	tuning func(*Tuning) *TruckTuning
}

var vehicles = func() []Vehicle {
	seat := func(x, y int) fixed.Vec { return fixed.Vec{X: fixed.Centimetres(x), Y: fixed.Centimetres(y)} }
	rows := []Vehicle{{
		Kind: arena.Truck, since: Original, body: TruckBody, tuning: func(t *Tuning) *TruckTuning { return &t.Truck }, Hauls: true,
		Seats: 4, SeatOffsets: [Seats]fixed.Vec{seat(75, -50), seat(75, 50), seat(-60, -62), seat(-60, 62)},
	}, {
		Kind: arena.GunTruck, since: Vehicles, body: TruckBody, tuning: func(t *Tuning) *TruckTuning { return &t.GunTruck }, Turret: 1,
		Seats: 3, SeatOffsets: [Seats]fixed.Vec{seat(75, -50), seat(-100, 0), seat(75, 50)},
	}, {
		Kind: arena.Buggy, since: Vehicles, body: BuggyBody, tuning: func(t *Tuning) *TruckTuning { return &t.Buggy },
		Seats: 2, SeatOffsets: [Seats]fixed.Vec{seat(-10, -42), seat(-10, 42)},
	}}
	for i := range rows {
		half := halfSize(rows[i].body)
		rows[i].HalfLength, rows[i].HalfWidth = half.X, half.Y
	}
	return rows
}()

// halfSize returns half the length and width of a kind of vehicle's body.
func halfSize(body uint16) fixed.Vec {
	if body == BuggyBody {
		return fixed.Vec{X: fixed.Metre * 8 / 5, Y: fixed.Metre * 9 / 10}
	}
	return fixed.Vec{X: fixed.Metre * 5 / 2, Y: fixed.Metre * 6 / 5}
}

// IsVehicle reports whether a body is a vehicle's. Its Owner is then a TruckID.
func IsVehicle(body *physics.Body) bool { return body.Kind == TruckBody || body.Kind == BuggyBody }

// Vehicle returns the kind of one of the match's vehicles.
func (s *Setup) Vehicle(id TruckID) *Vehicle { return &s.vehicles[id] }

// addVehicle passes over a kind that came after the match's ruleset, and an armed one where weapons must be earned.
func (s *Setup) addVehicle(o arena.Object) {
	for _, v := range vehicles {
		if v.Kind == o.Kind && s.Has(v.since) && (v.Turret == 0 || s.info.Loadouts) {
			v.Tuning = v.tuning(&s.Tuning)
			s.Trucks, s.vehicles = append(s.Trucks, o), append(s.vehicles, v)
		}
	}
}
