package hand

import (
	"math"
	"math/cmplx"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// pixelsPerMetre is on a screen of 1080 lines.
const pixelsPerMetre = 1080 * float64(fixed.Metre) / float64(rules.ScreenHeight)

func pixels(v fixed.Vec) complex128 {
	return complex(v.X.Float()*pixelsPerMetre, v.Y.Float()*pixelsPerMetre)
}

// picture is the target as one frame showed it.
type picture struct {
	at       float64
	pos, vel complex128
	exposed  bool
}

// eyes hold what the player has seen. Places are in pixels of the map, and speeds in pixels a second.
type eyes struct {
	target   rules.PlayerID
	pictures [32]picture // by tick
	ticks    int
	// The player knows their own movement without looking.
	pos, vel complex128
	muzzle   float64 // the speed of bullets
	// outlook is where the bot looks, and veer how far that turned in this tick, in radians.
	outlook fixed.Angle
	veer    float64
	// These errors of judgement drift, each with a spread of 1.
	misplace, mispace complex128
	tardiness         complex128
}

func (p *Pilot) look(w *rules.World, outlook rules.Aim) {
	e := &p.eyes
	e.outlook, e.veer = outlook.Angle(), float64(e.outlook.To(outlook.Angle()))*math.Pi/float64(fixed.HalfTurn)
	target := p.Target()
	if !w.Player(p.id).Alive() {
		target = rules.Nobody
	}
	fresh := target != e.target
	if e.target = target; target == rules.Nobody {
		return
	}
	me, pace := w.Place(p.id)
	e.pos, e.vel = pixels(me), pixels(pace)
	e.muzzle = w.Setup.Tuning.Guns[w.Player(p.id).Gun().Weapon].Speed.Float() * pixelsPerMetre

	shown := *e.before(0)
	e.ticks++
	if pos, vel := w.Place(target); fresh || p.nextFrame <= p.now {
		if fresh || int(p.now*15) != int(shown.at*15) {
			shown.exposed = w.Player(target).Alive() && w.CanSee(p.id, pos)
		}
		shown.at, shown.pos, shown.vel = p.now, pixels(pos), pixels(vel)
	}
	*e.before(0) = shown
	if fresh { // The bot has taken its time to react, so the target has been in view for a while.
		for i := range e.pictures {
			e.pictures[i] = shown
		}
		p.arm.restsUntil = p.now
	}
	p.drift(&e.misplace, 0.3)
	p.drift(&e.mispace, 0.4)
	p.drift(&e.tardiness, 0.5)
}

func (e *eyes) before(ticks int) *picture { return &e.pictures[(e.ticks-ticks)&(len(e.pictures)-1)] }

// drift moves a noise on by a tick. It forgets itself in about so many seconds.
func (p *Pilot) drift(noise *complex128, seconds float64) {
	kept := 1 - tick/seconds
	*noise = scale(*noise, kept) + scale(p.bell(), math.Sqrt(1-kept*kept))
}

func (p *Pilot) bell() complex128 { return complex(p.random.NormFloat64(), p.random.NormFloat64()) }

// seen returns the newest picture that has reached the player's mind.
func (p *Pilot) seen() *picture {
	const wavering = 0.015 // seconds
	return p.eyes.before(min(int(math.Round((p.delay+wavering*real(p.eyes.tardiness))/tick)), len(p.eyes.pictures)-1))
}

// mark returns where the player believes that the cursor should be some seconds
// from now, and how far off the target is. A dodge fools them for a moment.
func (p *Pilot) mark(later float64) (cursor complex128, far float64) {
	e, old := &p.eyes, p.seen()
	vel := old.vel * (1 + scale(e.mispace, p.misjudge))
	way := old.pos + scale(vel, p.now-old.at+later) - e.pos - scale(e.vel, later) + scale(e.misplace, p.blur)
	far = max(cmplx.Abs(way), 1)
	if e.muzzle > 0 {
		way += scale(vel, p.lead*far/e.muzzle)
	}
	if !p.onTarget || far < p.radius/2 {
		way = scale(way, p.radius/max(cmplx.Abs(way), 1))
	}
	return way, far
}
