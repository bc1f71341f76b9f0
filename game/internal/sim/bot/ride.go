package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// ride is the state of one journey in a truck.
type ride struct {
	since    rules.Tick // when the bot got in
	movedAt  rules.Tick // when the truck last went at more than a walk
	departed bool
	driving  bool // at the wheel, and trying to get somewhere
	leaving  bool
	wheel
}

// rideShare returns the per cent of lives in which the bot looks for a truck: more where it is far to walk.
func (b *Bot) rideShare() int32 {
	far := int32(distance(b.atlas.bases[arena.Metropolis], b.atlas.bases[arena.Resistance]) / metre)
	switch {
	case b.w.Shopping() && (b.me.Team == arena.Metropolis || far < 100):
		return 0
	case b.w.Setup.Mode != rules.Raid:
		return min(far*2/5, 90)
	case b.me.Team == arena.Resistance:
		return min(30+far/3, 90)
	default:
		return 0
	}
}

// changeSeat starts a journey, or ends it. Nobody climbs straight back in.
func (b *Bot) changeSeat() {
	b.status, b.likesRide = b.me.Status, false
	b.ride = ride{since: b.now, movedAt: b.now}
	b.errand.purpose, b.route.way, b.route.notTil = undecided, b.route.way[:0], 0
	b.move, b.sprint, b.steady, b.working = 0, false, false, false
}

// chooseTruck makes for a standing truck if the bot wants a ride, or a person at a wheel seems to offer one.
func (b *Bot) chooseTruck() bool {
	wants := b.likesRide
	if core, ok := b.w.CorePlace(); ok && (b.me.Team == arena.Resistance || !core.Within(b.w.Setup.Core.Pos, 20*metre)) {
		wants = (wants || b.me.Team == arena.Metropolis) && !core.Within(b.pos, 45*metre)
	}
	best, most := -1, fixed.Metres(0)
	for i := range b.w.Trucks() {
		id, truck := rules.TruckID(i), &b.w.Trucks()[i]
		body := b.w.TruckBody(id)
		atHome := body.Pos.Within(b.w.Setup.Trucks[i].Pos, 5*metre)
		if !body.Pos.Within(b.pos, 32*metre) || !atHome && !rules.OnScreen(b.pos, body.Pos) || !b.w.MayBoard(id, b.me.Team) ||
			!body.Vel.Within(fixed.Vec{}, 3*metre) || truck.Health < b.w.Setup.Vehicle(id).Tuning.Health/3 {
			continue
		}
		var worth fixed.Metres
		switch driver := truck.Riders[0]; {
		case driver != rules.Nobody && !b.w.Profile(driver).Bot() && b.now > b.ride.since+10*rules.Second:
			worth = 64 * metre
		case b.guardsCore() && atHome && driver == rules.Nobody && truck.Aboard() == 0 && b.w.Setup.Vehicle(id).Turret != 0:
			worth = 24 * metre
		case !wants:
		case driver != rules.Nobody:
			worth = 48 * metre
		case b.w.Setup.Mode == rules.Raid && !b.w.Setup.Vehicle(id).Hauls && b.me.Team == arena.Resistance:
			worth = 20 * metre
		default:
			worth = 32 * metre
		}
		if worth -= distance(b.pos, body.Pos); worth > most {
			best, most = i, worth
		}
	}
	if best >= 0 {
		b.set(board, b.w.TruckBody(rules.TruckID(best)).Pos, 0, best)
	}
	return best >= 0
}

// travel is a rider's turn at the keys.
func (b *Bot) travel() {
	r, truck := &b.ride, &b.w.Trucks()[b.me.Truck]
	speed := b.w.TruckBody(b.me.Truck).Vel.Len()
	if speed > 2*metre {
		r.movedAt, r.departed = b.now, true
	}
	b.move, r.driving = 0, false
	doomed := truck.Health < b.vehicle().Tuning.Health/6 && b.errand.purpose != haul
	switch {
	case r.leaving || doomed:
		b.getOut(speed)
	case b.guardsCore() && b.vehicle().Turret != 0 && truck.Aboard() == 1:
		if b.me.Seat != b.vehicle().Turret {
			b.tap(rules.Dash)
		}
	case b.me.Seat == 0:
		b.chauffeur(truck)
	case b.me.Gun().Weapon == rules.Turret && b.suspect() != nil && b.errand.purpose != haul:
		r.movedAt = max(r.movedAt, b.now-rules.Second) // a gunner stays while there is anybody to shoot at
	case truck.Riders[0] != rules.Nobody:
		r.leaving = b.tiredOfSitting()
	case b.errand.purpose == haul || b.errand.purpose == seize || speed > 8*metre:
		b.tap(rules.Dash) // takes the wheel
	default:
		r.leaving = true
	}
}

// tiredOfSitting gives a driver longer to set off than to move on after a stop.
func (b *Bot) tiredOfSitting() bool {
	patience := 15 * rules.Second
	if b.ride.departed && b.errand.purpose != haul && b.w.Core().Winched == 0 {
		patience = 4 * rules.Second
	}
	return b.now > b.ride.movedAt+patience
}

func (b *Bot) getOut(speed fixed.Metres) {
	if b.me.Seat == 0 {
		b.halt()
	}
	if speed < 5*metre || b.me.Seat != 0 {
		b.tap(rules.Use)
	}
}

// chauffeur decides whether to wait, drive, or park and get out.
func (b *Bot) chauffeur(truck *rules.Truck) {
	r, e := &b.ride, &b.errand
	loading := e.purpose == seize && b.w.Setup.Mode == rules.Raid && b.me.Team == arena.Resistance
	switch {
	case b.vehicle().Turret != 0 && truck.Aboard() == 1 && b.foe() != nil:
		b.halt()
		b.tap(rules.Dash) // takes the turret
		r.progressAt = 0
	case b.vehicle().Turret != 0 && truck.Aboard() > 1 && e.arrived && b.foe() != nil, !r.departed && b.awaitsRiders(truck):
		b.halt()
		r.progressAt = 0
	case e.arrived && (loading || e.purpose == haul):
		b.halt()
		r.progressAt, r.leaving = 0, b.now > r.movedAt+8*rules.Second
	case e.arrived && (e.purpose != roam || b.dice.chance(15)), b.now < e.sulksUntil, b.stranded():
		r.leaving = true
	default:
		r.driving = true
		b.drive()
	}
}

// awaitsRiders holds the truck for a few seconds while a team-mate is coming, unless it is under fire.
func (b *Bot) awaitsRiders(truck *rules.Truck) bool {
	if truck.Aboard() == int(b.vehicle().Seats) || b.foe() != nil || b.errand.purpose == haul || b.now > b.ride.since+6*rules.Second {
		return false
	}
	for i := range b.w.Players() {
		if p := &b.w.Players()[i]; p.Status == rules.Walking && b.friend(rules.PlayerID(i)) {
			if pos, vel := b.w.Place(rules.PlayerID(i)); pos.Within(b.pos, 22*metre) && (vel.Dot(b.pos.Sub(pos)) > 0 || pos.Within(b.pos, 4*metre)) {
				return true
			}
		}
	}
	return b.now < b.ride.since+rules.Second
}
