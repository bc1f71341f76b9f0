package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/physics"
)

// wadingDepth is the depth at which water has its full effect.
const wadingDepth terrain.Centimetres = 80

// groundAt returns the grip and pace at a place, water included.
func (t *Tuning) groundAt(s terrain.Sample) GroundTuning {
	dry := t.Grounds[s.Ground%terrain.GroundCount]
	if s.Height >= 0 {
		return dry
	}
	wet := fixed.Fraction(-int64(max(s.Height, -wadingDepth)), int64(wadingDepth))
	return GroundTuning{Grip: dry.Grip + wet.Mul(t.Water.Grip-dry.Grip), Pace: dry.Pace + wet.Mul(t.Water.Pace-dry.Pace)}
}

// slopeOf returns the uphill direction, as long as the rise over a metre, up to 1 in 1.
func slopeOf(s terrain.Sample) fixed.Vec {
	rise := func(cm int32) fixed.Metres { return fixed.Centimetres(int(min(max(cm, -100), 100))) }
	return fixed.Vec{X: rise(s.SlopeX), Y: rise(s.SlopeY)}.Limit(fixed.Metre)
}

func (w *World) cliffAt(pos fixed.Vec) bool {
	return w.Setup.Map.Terrain.Rise(int(pos.X/fixed.Metre), int(pos.Y/fixed.Metre)) > terrain.CliffRise
}

// cliffBetween looks at the way from one point to another, a few metres off.
func (w *World) cliffBetween(from, to fixed.Vec) bool {
	const samples = 8
	for i := range int64(samples) {
		if w.cliffAt(from.Add(to.Sub(from).MulDiv(i+1, samples))) {
			return true
		}
	}
	return false
}

// pose is where a body was before the physics step.
type pose struct {
	id    cosmos.ID
	pos   fixed.Vec
	angle fixed.Angle
}

func (w *World) moveBodies() {
	w.before = w.before[:0]
	w.near = w.Bodies.Awake(w.near[:0])
	for _, id := range w.near {
		body := w.Bodies.Get(id)
		w.before = append(w.before, pose{id, body.Pos, body.Angle})
	}
	contacts := w.stepper.Step(w.Bodies)
	for _, was := range w.before {
		if body := w.Bodies.Get(was.id); w.onCliff(body, body.Pos, body.Angle) {
			w.stopAtCliff(was, body)
		}
	}
	for i := range contacts {
		w.crash(&contacts[i])
	}
}

// onCliff tests a body's centre, and a vehicle's nose and tail too, as if it were at some place.
func (w *World) onCliff(body *physics.Body, pos fixed.Vec, angle fixed.Angle) bool {
	if !IsVehicle(body) {
		return w.cliffAt(pos)
	}
	nose := fixed.Polar(angle, halfSize(body.Kind).X*4/5)
	return w.cliffAt(pos) || w.cliffAt(pos.Add(nose)) || w.cliffAt(pos.Sub(nose))
}

// stopAtCliff takes back as little of a move as keeps a body off a cliff, so
// that it slides along the edge. One that was already there tumbles off.
func (w *World) stopAtCliff(was pose, now *physics.Body) {
	const tumble = 4 * fixed.Metre
	if w.onCliff(now, was.pos, was.angle) {
		if w.cliffAt(now.Pos) {
			w.Bodies.Edit(was.id).Vel = slopeOf(w.Setup.Map.Terrain.Sample(now.Pos)).WithLen(-tumble)
		}
		return
	}
	body := w.Bodies.Edit(was.id)
	alongX, alongY := fixed.Vec{X: body.Pos.X, Y: was.pos.Y}, fixed.Vec{X: was.pos.X, Y: body.Pos.Y}
	open := func(pos fixed.Vec) bool { return !w.onCliff(body, pos, was.angle) && w.unobstructed(was.pos, pos) }
	body.Angle, body.Spin = was.angle, 0
	switch {
	case open(alongX):
		body.Pos, body.Vel.Y = alongX, 0
	case open(alongY):
		body.Pos, body.Vel.X = alongY, 0
	default:
		body.Pos, body.Vel = was.pos, fixed.Vec{}
	}
}
