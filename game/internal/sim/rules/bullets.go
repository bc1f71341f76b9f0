package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// glancing is the sine of the steepest angle, 20 degrees, at which a bullet skips off something hard.
const glancing = fixed.One * 342 / 1000

// flyBullets sweeps each bullet along its whole path of this tick, so none can
// tunnel. Bullets pass through the shooter's team.
func (w *World) flyBullets() {
	now := w.Tick()
	w.flying, w.rays = w.flying[:0], w.rays[:0]
	for slot := range w.Bullets.Slots() {
		id, b := w.Bullets.At(slot)
		if b == nil {
			continue
		}
		if now > b.Expires {
			w.Bullets.Remove(id)
			continue
		}
		ray := physics.Ray{From: b.At(now - 1), To: b.At(now), Mask: layersCover | LayerMetropolis}
		if b.Team == arena.Metropolis {
			ray.Mask = layersCover | LayerResistance
		}
		if b.Truck != NoTruck {
			ray.Ignore[0] = w.trucks.Get(int(b.Truck)).Body
		}
		w.flying, w.rays = append(w.flying, id), append(w.rays, ray)
	}
	if len(w.rays) == 0 {
		return
	}
	for i, hit := range w.stepper.Cast(w.Bodies, w.rays) {
		if hit.Found {
			w.strike(w.flying[i], hit)
		}
	}
}

func (w *World) strike(id cosmos.ID, hit physics.Hit) {
	b := *w.Bullets.Get(id)
	e := Event{
		Kind: Impact, Player: b.Shooter, Team: b.Team, Weapon: b.Weapon, Serial: b.Serial, Pellet: b.Pellet, Bounces: b.Bounces,
		Pos: hit.Point, From: b.From, Angle: hit.Normal, Amount: int32(b.Damage), Surface: w.surfaceOf(hit.Body),
	}
	t := &w.Setup.Tuning.Guns[b.Weapon]
	normal := fixed.Polar(hit.Normal, fixed.Metre)
	inwards := fixed.Metres(-b.Vel.Dot(normal) / int64(fixed.Metre))
	if hard := e.Surface == Stone || e.Surface == Metal; hard && b.Bounces < t.Bounces && inwards > 0 && inwards < b.Vel.Len().Scale(glancing) {
		b.From, b.Left = hit.Point.Add(normal.MulDiv(1, 64)), w.Tick()
		b.Vel = b.Vel.Add(fixed.Polar(hit.Normal, 2*inwards)).MulDiv(4, 5)
		b.Bounces++
		b.Damage -= b.Damage / 3
		*w.Bullets.Edit(id) = b
		e.Kind = Ricochet
		w.emit(e)
		return
	}
	w.Bullets.Remove(id)
	if body := w.Bodies.Get(hit.Body); body != nil {
		w.Bodies.Push(hit.Body, b.Vel.WithLen(t.Impulse), hit.Point)
		blow := e
		blow.Angle = b.Vel.Angle()
		if isPerson(body) && w.hurt(PlayerID(body.Owner), blow) {
			return
		}
		if body.Kind == TruckBody {
			w.shootTruck(TruckID(body.Owner), blow)
		}
	}
	w.emit(e)
}

// shootTruck damages a truck, and the first rider in the bullet's line, whom the bodywork half shields.
func (w *World) shootTruck(id TruckID, blow Event) {
	victim, nearest := Nobody, 2*truckHalfLength
	for _, rider := range w.trucks.Get(int(id)).Riders {
		pos, _ := w.Place(rider)
		if along := pos.Sub(blow.Pos).Rotate(-blow.Angle); rider != Nobody && along.Y.Abs() < PersonRadius && along.X < nearest {
			victim, nearest = rider, along.X
		}
	}
	if victim != Nobody {
		through := blow
		through.Amount = w.Setup.Tuning.Truck.RiderShare.Of(blow.Amount)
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
