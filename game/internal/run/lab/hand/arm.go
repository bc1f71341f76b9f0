package hand

import (
	"math"
	"math/cmplx"

	"hypersomnia/game/internal/sim/rules"
)

// arm moves the cursor in strokes, each planned ahead and a little off, on top of a pursuit of what moves.
// Places are in pixels from the player, whom the camera follows.
type arm struct {
	cursor      complex128
	speed, wish complex128 // of the pursuit
	shake       complex128

	stroke      *Stroke // or nil
	sweep, done complex128
	mirrored    bool
	began       float64
	restsUntil  float64
}

// finger is the click that is decided or under way.
type finger struct{ pressAt, releaseAt, readyAt float64 }

func (p *Pilot) idle() bool { return p.arm.stroke == nil && p.now >= p.arm.restsUntil }

// begin starts a stroke that is meant to cover sweep.
func (p *Pilot) begin(s *Stroke, sweep complex128) {
	a := &p.arm
	a.sweep = sweep*(1+scale(p.bell(), p.scatter)) + scale(p.bell(), p.blur/2)
	a.stroke, a.done, a.began, a.mirrored = s, 0, p.now, p.random.IntN(2) == 0
	a.restsUntil = p.now + s.Seconds() + p.rest*(0.5+p.random.Float64())
}

func (p *Pilot) moveArm() {
	const friction = 6 // pixels a second, under which the mouse stays put
	a := &p.arm
	if a.stroke != nil {
		at := a.stroke.At(p.now - a.began)
		if a.mirrored {
			at = cmplx.Conj(at)
		}
		a.cursor, a.done = a.cursor+a.sweep*at-a.done, a.sweep*at
		if p.now-a.began >= a.stroke.Seconds() {
			a.stroke = nil
		}
	}
	if a.wish == 0 && math.Abs(real(a.speed))+math.Abs(imag(a.speed)) < friction {
		a.speed = 0
		return
	}
	p.drift(&a.shake, 0.1)
	a.speed += scale(a.wish+scale(a.shake, p.wobble*cmplx.Abs(a.wish))-a.speed, tick/p.inertia)
	a.cursor += scale(a.speed, tick)
}

// wander keeps the cursor where the bot looks: at corners, at noises and along its way.
func (p *Pilot) wander() {
	const slow, near = 0.6 * math.Pi / 180, 0.07 // radians a tick; a share of the radius
	a, e := &p.arm, &p.eyes
	if a.wish = 0; math.Abs(e.veer) > slow {
		return // The bot has not made up its mind.
	}
	a.wish = a.cursor * complex(0, p.pursuit*e.veer/tick)
	if !p.idle() {
		return
	}
	if sweep := cmplx.Rect(p.radius, e.outlook.Radians()) - a.cursor; cmplx.Abs(sweep) > near*p.radius {
		p.begin(p.player.Person.Stroke(cmplx.Abs(sweep), p.random), sweep)
	}
}

// fight follows the target. The player clicks as a stroke arrives, and whenever the aim seems near enough.
func (p *Pilot) fight(gun *rules.GunTuning) {
	const span = 0.1 // seconds
	a := &p.arm
	mark, far := p.mark(0)
	next, _ := p.mark(span)
	miss := mark - a.cursor
	a.wish = scale(next-mark, p.pursuit/span)
	if a.stroke == nil && cmplx.Abs(miss) < 4*p.slack {
		a.wish += scale(miss, p.feedback)
	}
	if p.idle() && cmplx.Abs(miss) > p.slack {
		s := p.player.Person.Stroke(cmplx.Abs(miss), p.random)
		goal, _ := p.mark(s.Seconds())
		p.begin(s, goal-a.cursor-scale(next-mark, p.pursuit*s.Seconds()/span))
	}
	if p.now < p.finger.readyAt || !p.seen().exposed || far > gun.Range.Float()*pixelsPerMetre {
		return
	}
	width := p.patience*rules.PersonRadius.Float()*pixelsPerMetre/far + gun.Spread.Radians()/2
	switch off := math.Abs(cmplx.Phase(mark * cmplx.Conj(a.cursor))); {
	case a.stroke != nil && a.began+a.stroke.Seconds() < p.now+2*tick && off < 4*width:
		p.click(a.began+a.stroke.Seconds(), a.stroke, gun)
	case off < width && (a.stroke == nil || cmplx.Abs(a.sweep-a.done) < 2*p.slack):
		p.click(p.now+0.06*p.random.Float64(), p.player.Person.Stroke(0, p.random), gun)
	}
}

// click presses for as long as the person did after a stroke, or for a burst.
func (p *Pilot) click(at float64, s *Stroke, gun *rules.GunTuning) {
	interval, hold := float64(gun.Interval)*tick, s.hold
	if gun.Automatic != 0 {
		hold += min(interval, 0.12) * 7 * p.random.Float64()
	}
	p.finger = finger{at, at + hold, at + max(hold+0.05, interval-0.03) + 0.1*p.random.Float64()}
}
