package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

// wheel is the state of driving.
type wheel struct {
	backing             int // the steering while reversing
	backFrom, backUntil rules.Tick
	forwardUntil        rules.Tick // no reversing before this, so that each leg of a turn gets somewhere
	pushingSince        rules.Tick // how long the throttle has been down to no effect
	progress            fixed.Vec
	progressAt          rules.Tick
}

// vehicle returns the kind that the bot rides in.
func (b *Bot) vehicle() *rules.Vehicle { return b.w.Setup.Vehicle(b.me.Truck) }

func (b *Bot) gapToTruck(truck *physics.Body, at fixed.Vec) fixed.Metres {
	local, v := at.Sub(truck.Pos).Rotate(-truck.Angle), b.w.Setup.Vehicle(rules.TruckID(truck.Owner))
	return fixed.Vec{X: max(local.X.Abs()-v.HalfLength, 0), Y: max(local.Y.Abs()-v.HalfWidth, 0)}.Len()
}

// inTheWay reports whether a truck is on the bot's screen, and not its own.
func (b *Bot) inTheWay(id rules.TruckID) bool {
	return (b.status != rules.Riding || id != b.me.Truck) && rules.OnScreen(b.pos, b.w.TruckBody(id).Pos)
}

// noseRoom returns where a truck's way should start: ahead, so that it needn't turn on the spot.
func (b *Bot) noseRoom() fixed.Vec {
	body := b.w.TruckBody(b.me.Truck)
	if nose := body.Pos.Add(fixed.Polar(body.Angle, 2*metre)); b.atlas.grid.Room(nose) >= nav.Lane {
		return nose
	}
	return body.Pos
}

// stranded reports whether the truck has got nowhere for so long that walking is better.
func (b *Bot) stranded() bool {
	r := &b.ride
	if r.progressAt == 0 || !b.pos.Within(r.progress, 7*metre) {
		r.progress, r.progressAt = b.pos, b.now
	}
	return b.now > r.progressAt+9*rules.Second
}

func forwardSpeed(body *physics.Body) fixed.Metres { return body.Vel.Rotate(-body.Angle).X }

func (b *Bot) halt() {
	b.move = 0
	if speed := forwardSpeed(b.w.TruckBody(b.me.Truck)); speed.Abs() > 3*metre/2 {
		b.move = rules.MoveOf(0, int(speed))
	}
}

// drive pursues a point on the way ahead, along whichever arc gets there without a crash.
func (b *Bot) drive() {
	r, body := &b.ride, b.w.TruckBody(b.me.Truck)
	speed := forwardSpeed(body)
	b.pos = body.Pos
	defer func() { b.pos, _ = b.w.Place(b.id) }()
	carrot, ok := b.follow(gait{nav.Lane, nav.Field}, 6+int(max(speed, 0)/(2*metre)))
	if !ok {
		b.halt()
		return
	}
	victim, ramming := b.victim(body)
	if ramming {
		carrot = victim
	}
	to := carrot.Sub(body.Pos).Rotate(-body.Angle)
	bearing := fixed.Angle(0).To(to.Angle())
	if b.now < r.backUntil && b.reverse(body, bearing) {
		return
	}

	radius := b.turnRadius(speed)
	want := steerFor(to, bearing, radius)
	need := 3*metre + b.brakingDistance(speed)
	steer, free := b.bestArc(body, want, radius, need)
	if speed.Abs() > metre || b.move == 0 || r.pushingSince == 0 {
		r.pushingSince = b.now
	}
	cornered := free < metre || abs(bearing) > degrees(50) && steer*want <= 0
	if b.now > r.pushingSince+rules.Second*2/3 || cornered && speed < 4*metre && b.now >= r.forwardUntil {
		b.startReversing(body, bearing)
		return
	}

	limit := b.safeSpeed(body, bearing, ramming)
	if free < need {
		limit = min(limit, b.speedToStopIn(free)+2*metre)
	}
	throttle := -rules.FullTilt
	if speed > limit+3*metre/2 {
		throttle = rules.FullTilt
	} else if speed > limit {
		throttle = 0
	}
	b.move = rules.MoveOf(steer, throttle)
}

// steerFor returns the steering whose arc passes nearest to a point in the truck's frame.
func steerFor(to fixed.Vec, bearing int32, radius fixed.Metres) int {
	if abs(bearing) > degrees(50) {
		return int(bearing/abs(bearing)) * rules.FullTilt
	}
	steer := fixed.DivRound(3*rules.FullTilt*int64(to.Y)*int64(radius), to.Dot(to))
	return int(min(max(steer, -rules.FullTilt), rules.FullTilt))
}

// victim returns where to steer to run down the target, if they are ahead and in the open.
func (b *Bot) victim(body *physics.Body) (fixed.Vec, bool) {
	c := b.foe()
	if c == nil || c.riding || b.errand.purpose == haul || b.errand.purpose == seize {
		return fixed.Vec{}, false
	}
	at := b.pos.Add(b.mark(0))
	return at, abs(body.Angle.To(at.Sub(body.Pos).Angle())) < degrees(25) &&
		b.atlas.grid.Room(at) >= nav.Lane && b.atlas.grid.Straight(body.Pos, at, nav.Lane)
}

// grip returns the share of the tyres' best that the ground under the truck allows, less a margin.
func (b *Bot) grip() fixed.Ratio {
	return b.w.Setup.Tuning.Grounds[b.w.Setup.Map.Terrain.Sample(b.pos).Ground].Grip * 3 / 5
}

func (b *Bot) turnRadius(speed fixed.Metres) fixed.Metres {
	t := b.vehicle().Tuning
	return max(t.TurnRadius, metre, fixed.Metres(fixed.DivRound(int64(speed)*int64(speed), 2*int64(t.Grip.Scale(b.grip())))))
}

func (b *Bot) brakingDistance(speed fixed.Metres) fixed.Metres {
	brake := b.vehicle().Tuning.Brake.Scale(b.grip())
	return min(fixed.Metres(fixed.DivRound(int64(speed)*int64(speed), 2*int64(brake))), 20*metre)
}

func (b *Bot) speedToStopIn(far fixed.Metres) fixed.Metres {
	return fixed.Metres(fixed.Sqrt(2 * int64(b.vehicle().Tuning.Brake.Scale(b.grip())) * int64(far)))
}

// safeSpeed slows for the bend that the truck is in, for those to come, and for the end of the way.
func (b *Bot) safeSpeed(body *physics.Body, bearing int32, ramming bool) fixed.Metres {
	const crawl, chord = 5 * metre, 6
	limit := b.vehicle().Tuning.Top * fixed.Metres(160+b.wits) / 260
	bend := func(turn int32, far fixed.Metres) {
		through := crawl + 20*metre*fixed.Metres(max(degrees(55)-abs(turn), 0))/fixed.Metres(degrees(55))
		limit = min(limit, fixed.Vec{X: through, Y: b.speedToStopIn(far)}.Len())
	}
	bend(bearing*3/2, 0)
	if ramming {
		return limit
	}
	way := b.route.way[b.route.next:]
	for i := 0; i+chord < min(len(way), 36); i += chord / 2 {
		bend(body.Angle.To(way[i+chord].Sub(way[i]).Angle()), fixed.Metres(max(i-3, 0))*metre)
	}
	return min(limit, crawl/2+b.speedToStopIn(fixed.Metres(min(len(way), 100)-1)*metre))
}

// bestArc returns the steering nearest to the wanted one that has room, or else the one with the most.
func (b *Bot) bestArc(body *physics.Body, want int, radius, need fixed.Metres) (steer int, free fixed.Metres) {
	best := fixed.Metres(-1 << 30)
	for _, change := range [...]int{0, -1, 1, -2, 2} {
		try := want + change
		if try < -rules.FullTilt || try > rules.FullTilt {
			continue
		}
		room := b.arc(body, try, radius, need)
		if merit := room - fixed.Metres(abs(int32(change)))*need/4; merit > best {
			steer, free, best = try, room, merit
		}
		if room >= need && change == 0 {
			break
		}
	}
	return steer, free
}

// arc returns how far the truck can go with some steering, up to far, which is negative in reverse.
func (b *Bot) arc(body *physics.Body, steer int, radius, far fixed.Metres) (free fixed.Metres) {
	const radian, held = 10430, 7 * metre // the wheel is straightened after a while
	stride, lead := 3*metre/4, b.vehicle().HalfLength-metre/2
	if far < 0 {
		stride, lead = -stride, -lead
	}
	pos, angle, side := body.Pos, body.Angle, b.vehicle().HalfWidth-metre/2
	for ; free < far.Abs(); free += stride.Abs() {
		if free < held {
			angle += fixed.Angle(radian * int(stride) * steer / rules.FullTilt / int(radius))
		}
		pos = pos.Add(fixed.Polar(angle, stride))
		for _, y := range [...]fixed.Metres{-side, side} {
			if !b.fits(pos.Add(fixed.Vec{X: lead, Y: y}.Rotate(angle))) {
				return free
			}
		}
	}
	return free
}

// fits reports whether a corner of the truck can be at a place.
func (b *Bot) fits(corner fixed.Vec) bool {
	const radius = metre / 2
	if room := b.atlas.grid.Room(corner); room < nav.Lane && (!b.w.Setup.Scene.Free(corner, radius) || b.w.Setup.Map.Terrain.Sample(corner).Cliff) {
		return false
	}
	for i := range b.w.Trucks() {
		if other := b.w.TruckBody(rules.TruckID(i)); other.Pos.Within(corner, 4*metre) && b.inTheWay(rules.TruckID(i)) && b.gapToTruck(other, corner) < radius {
			return false
		}
	}
	return true
}

// startReversing backs away with the opposite lock, which swings the nose towards the way.
func (b *Bot) startReversing(body *physics.Body, bearing int32) {
	r := &b.ride
	r.backing = rules.FullTilt
	if bearing > 0 {
		r.backing = -r.backing
	}
	for _, other := range [...]int{0, -r.backing} {
		if b.arc(body, r.backing, b.turnRadius(0), -metre) < metre {
			r.backing = other
		}
	}
	r.backFrom, r.backUntil, r.pushingSince = b.now, b.now+2*rules.Second, 0
	b.route.valid = b.route.valid && abs(bearing) > degrees(50)
	b.move = rules.MoveOf(r.backing, rules.FullTilt)
}

// reverse goes on backing until the nose points along the way or the tail runs out of room.
func (b *Bot) reverse(body *physics.Body, bearing int32) bool {
	r, speed := &b.ride, forwardSpeed(body)
	need := metre + b.brakingDistance(speed)
	aligned := abs(bearing) < degrees(30) && b.now > r.backFrom+rules.Second*2/3
	blocked := b.arc(body, r.backing, b.turnRadius(0), -need) < need || speed.Abs() < metre/3
	if aligned || blocked && b.now > r.backFrom+rules.Second/2 {
		r.backUntil, r.forwardUntil = 0, b.now+rules.Second*2/3
		return false
	}
	b.move = rules.MoveOf(r.backing, rules.FullTilt)
	return true
}
