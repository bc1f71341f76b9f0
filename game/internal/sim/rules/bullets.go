package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// glancing is the sine of the steepest angle, 20 degrees, at which a bullet skips off something hard.
const glancing = fixed.One * 342 / 1000

// mostPassedOver is how many hidden bodies a bullet is tested against in one tick. After those only a wall stops it.
const mostPassedOver = 3

// entry is where a bullet went into cover that it may come out of.
type entry struct {
	bullet cosmos.ID
	hit    physics.Hit
}

// flyBullets sweeps each bullet along its whole path of this tick, so none can tunnel.
func (w *World) flyBullets() {
	w.flying, w.rays, w.entries = w.flying[:0], w.rays[:0], w.entries[:0]
	for slot := range w.Bullets.Slots() {
		switch id, b := w.Bullets.At(slot); {
		case b == nil:
		case w.Tick() > b.Expires:
			w.expire(id)
		default:
			w.flying, w.rays = append(w.flying, id), append(w.rays, w.pathOf(b))
		}
	}
	for passed := 1; len(w.rays) > 0; passed++ {
		left := 0
		for i, hit := range w.stepper.Cast(w.Bodies, w.rays) {
			switch id, ray := w.flying[i], w.rays[i]; {
			case !hit.Found:
			case w.breaksThrough(w.Bullets.Get(id), hit):
				w.flying[left], w.rays[left] = id, ray
				left++
			case w.passesOver(w.Bullets.Get(id), hit):
				if ray.From, ray.Ignore[1] = hit.Point, hit.Body; passed >= mostPassedOver {
					ray.Mask = arena.LayerTall
				}
				w.flying[left], w.rays[left] = id, ray
				left++
			default:
				w.strike(id, hit)
			}
		}
		w.flying, w.rays = w.flying[:left], w.rays[:left]
	}
	w.pierce()
}

// pathOf passes through the shooter, their vehicle and, unless they can be hurt, their team.
func (w *World) pathOf(b *Bullet) physics.Ray {
	ray := physics.Ray{From: b.At(w.Tick() - 1), To: b.At(w.Tick()), Mask: layersCover | LayerMetropolis}
	switch {
	case w.Setup.info.Solo || w.Setup.Tuning.Match.FriendlyFire != 0:
		ray.Mask |= LayerResistance
		ray.Ignore[0] = w.Player(b.Shooter).Body
	case b.Team == arena.Metropolis:
		ray.Mask = layersCover | LayerResistance
	}
	ray.Mask |= LayerGlass
	if b.Truck != NoTruck {
		ray.Ignore[0] = w.trucks.Get(int(b.Truck)).Body
	}
	return ray
}

// passesOver reports whether a body in a bullet's way is hidden from where the bullet came from.
func (w *World) passesOver(b *Bullet, hit physics.Hit) bool {
	switch body := w.Bodies.Get(hit.Body); {
	case body == nil || !w.Has(TerrainCover):
		return false
	case isPerson(body):
		return body.Owner == uint32(b.Shooter) || !w.Setup.InSight(b.From, body.Pos)
	default:
		return !w.Setup.overGround(b.From, hit.Point)
	}
}

// impact describes a bullet's meeting with something.
func (b *Bullet) impact(pos fixed.Vec, normal fixed.Angle, surface Surface) Event {
	return Event{
		Kind: Impact, Player: b.Shooter, Team: b.Team, Weapon: b.Weapon, Serial: b.Serial, Pellet: b.Pellet, Bounces: b.Bounces,
		Pos: pos, From: b.From, Angle: normal, Amount: int32(b.Damage), Surface: surface,
	}
}

// expire removes a bullet that has flown its range, or into a hill.
func (w *World) expire(id cosmos.ID) {
	b := *w.Bullets.Get(id)
	w.Bullets.Remove(id)
	if !w.Has(TerrainCover) {
		return
	}
	end := b.impact(b.At(w.Tick()-1), b.Vel.Angle()+2*fixed.QuarterTurn, Earth)
	flown, reach := end.Pos.Sub(b.From).Len(), w.Setup.Tuning.Guns[b.Weapon].Range
	if flown < reach*3/4 && !w.Setup.overGround(b.From, end.Pos.Add(b.Vel.WithLen(fixed.Metre))) {
		w.emit(end)
	}
	w.setOff(end)
}

// setOff explodes a rocket where it has stopped.
func (w *World) setOff(impact Event) {
	if t := w.Setup.Tuning.Guns[impact.Weapon].Blast; t.Radius > 0 {
		// The blast starts clear of what was hit, and its Pellet tells its events from the rocket's own.
		cause := Event{Player: impact.Player, Team: impact.Team, Weapon: impact.Weapon, Serial: impact.Serial, Pellet: 16 + impact.Pellet}
		cause.Pos = impact.Pos.Add(fixed.Polar(impact.Angle, fixed.Metre/16))
		w.blasts = append(w.blasts, blast{cause: cause, tuning: t})
	}
}

func (w *World) strike(id cosmos.ID, hit physics.Hit) {
	b := *w.Bullets.Get(id)
	e, t := b.impact(hit.Point, hit.Normal, w.surfaceOf(hit.Body)), &w.Setup.Tuning.Guns[b.Weapon]
	normal := fixed.Polar(hit.Normal, fixed.Metre)
	inwards := fixed.Metres(-b.Vel.Dot(normal) / int64(fixed.Metre))
	switch hard := e.Surface == Stone || e.Surface == Metal; {
	case hard && b.Bounces < t.Bounces && inwards > 0 && inwards < b.Vel.Len().Scale(glancing):
		b.From, b.Left = hit.Point.Add(normal.MulDiv(1, 64)), w.Tick()
		b.Vel = b.Vel.Add(fixed.Polar(hit.Normal, 2*inwards)).MulDiv(4, 5)
		b.Bounces++
		b.Damage -= b.Damage / 3
		*w.Bullets.Edit(id) = b
		e.Kind = Ricochet
		w.emit(e)
	case t.Pierce > 0 && b.Bounces == 0 && (hit.Body == noBody || e.Surface != Shield && !IsVehicle(w.Bodies.Get(hit.Body))):
		w.entries = append(w.entries, entry{id, hit})
	default:
		w.stop(id, hit)
	}
}

// pierce lets bullets out of cover that is thin enough, once, with half their damage.
// It finds the far side with a ray back from the greatest depth.
func (w *World) pierce() {
	if len(w.entries) == 0 {
		return
	}
	for _, in := range w.entries {
		b := w.Bullets.Get(in.bullet)
		deepest := in.hit.Point.Add(b.Vel.WithLen(w.Setup.Tuning.Guns[b.Weapon].Pierce))
		w.rays = append(w.rays, physics.Ray{From: deepest, To: in.hit.Point, Mask: layersCover})
	}
	size := w.Setup.Map.Size()
	for i, out := range w.stepper.Cast(w.Bodies, w.rays) {
		in, deepest := w.entries[i], w.rays[i].From
		onMap := deepest.X > 0 && deepest.Y > 0 && deepest.X < size.X && deepest.Y < size.Y
		if !onMap || !out.Found || out.Body != in.hit.Body || out.Point.Within(deepest, fixed.Metre/64) {
			w.stop(in.bullet, in.hit)
			continue
		}
		b := w.Bullets.Edit(in.bullet)
		e := b.impact(in.hit.Point, in.hit.Normal, w.surfaceOf(in.hit.Body))
		b.From, b.Left = out.Point.Add(b.Vel.WithLen(fixed.Metre/64)), w.Tick()
		b.Bounces++
		b.Damage /= 2
		e.Kind = Pierced
		w.emit(e)
	}
}

func (w *World) stop(id cosmos.ID, hit physics.Hit) {
	b := *w.Bullets.Get(id)
	e := b.impact(hit.Point, hit.Normal, w.surfaceOf(hit.Body))
	w.Bullets.Remove(id)
	w.setOff(e)
	if body := w.Bodies.Get(hit.Body); body != nil {
		w.Bodies.Push(hit.Body, b.Vel.WithLen(w.Setup.Tuning.Guns[b.Weapon].Impulse), hit.Point)
		blow := e
		blow.Angle = b.Vel.Angle()
		if isPerson(body) && w.hurt(PlayerID(body.Owner), blow) {
			return
		}
		if IsVehicle(body) {
			w.shootTruck(TruckID(body.Owner), blow)
		}
	}
	w.emit(e)
}

// shootTruck damages a truck, and the first rider in the bullet's line, whom the bodywork half shields.
func (w *World) shootTruck(id TruckID, blow Event) {
	v := w.Setup.Vehicle(id)
	victim, nearest := Nobody, 2*v.HalfLength
	for _, rider := range w.trucks.Get(int(id)).Riders {
		pos, _ := w.Place(rider)
		if along := pos.Sub(blow.Pos).Rotate(-blow.Angle); rider != Nobody && along.Y.Abs() < PersonRadius && along.X < nearest {
			victim, nearest = rider, along.X
		}
	}
	if pos, _ := w.Place(victim); victim != Nobody && (!w.Has(TerrainCover) || w.Setup.InSight(blow.From, pos)) {
		through := blow
		through.Amount = v.Tuning.RiderShare.Of(blow.Amount)
		w.hurt(victim, through)
	}
	w.damageTruck(id, blow)
}

func (w *World) surfaceOf(id cosmos.ID) Surface {
	switch body := w.Bodies.Get(id); {
	case id == noBody:
		return Stone
	case body == nil || isPerson(body): // a missing body was a person who died earlier in this tick
		return Shield
	case body.Kind == CrateBody:
		return Wood
	case body.Kind == BlockBody:
		return Stone
	default:
		return Metal
	}
}

func isPerson(body *physics.Body) bool {
	return body.Kind == MetropolisBody || body.Kind == ResistanceBody
}
