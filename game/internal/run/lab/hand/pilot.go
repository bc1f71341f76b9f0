package hand

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// defaultFPS is the frame rate of a Player who is given none.
const defaultFPS = 60

// CheckFPS accepts a frame rate that a Player may have, or zero for the default.
func CheckFPS(fps int) error {
	const least, most = 5, 1000
	if fps != 0 && (fps < least || fps > most) {
		return fmt.Errorf("%d frames a second: a hand plays at %d to %d", fps, least, most)
	}
	return nil
}

const tick = 1 / float64(rules.Second) // in seconds

// Player is a person at a computer.
type Player struct {
	Person *Person
	FPS    int
	// Seed decides the player's traits: how quick, steady and exact they are.
	Seed uint64
}

// Pilot is a bot that aims and fires with a player's hand.
type Pilot struct {
	*bot.Bot
	player Player
	id     rules.PlayerID
	traits
	random *rand.Rand
	now    float64 // seconds

	eyes   eyes
	arm    arm
	finger finger

	// The game reads the mouse once a frame, and ticks repeat what it last read.
	frameAt, nextFrame float64
	aim                rules.Aim
	held               bool
}

// Take puts the player's hand on the mouse of the bot that plays a slot. Luck differs from match to match.
func (p Player) Take(b *bot.Bot, id rules.PlayerID, luck uint64) *Pilot {
	pilot := &Pilot{
		Bot: b, player: p, id: id, traits: drawTraits(rand.New(rand.NewPCG(p.Seed, 1))),
		random: rand.New(rand.NewPCG(luck, p.Seed+uint64(id)<<32)),
	}
	pilot.arm.cursor, pilot.eyes.target = complex(pilot.radius, 0), rules.Nobody
	return pilot
}

// Input returns what the player holds during the world's next step. Call it once a tick.
func (p *Pilot) Input(w *rules.World) rules.Input {
	in := p.Bot.Input(w)
	p.now += tick
	before := p.arm.cursor
	p.look(w, in.Aim)
	if p.eyes.target == rules.Nobody {
		p.wander()
	} else {
		p.fight(&w.Setup.Tuning.Guns[w.Player(p.id).Gun().Weapon])
	}
	p.moveArm()
	tapped := p.readMouse(before)
	in.Aim = p.aim
	if p.eyes.target != rules.Nobody && p.eyes.muzzle > 0 {
		in.Buttons &^= rules.Fire // The bot keeps the knife, grenades and shots at corners.
	}
	if tapped || p.held {
		in.Buttons |= rules.Fire
	}
	return in
}

// Jog turns the aim from outside, as if the mouse had been pushed.
func (p *Pilot) Jog(to rules.Aim) {
	p.arm.cursor, p.aim = cmplx.Rect(cmplx.Abs(p.arm.cursor), to.Angle().Radians()), to
}

// readMouse runs the frames of this tick, in which the cursor came from before. Frames are uneven,
// and every few seconds one takes far longer. It reports whether a click began in them.
func (p *Pilot) readMouse(before complex128) (tapped bool) {
	const hitchEvery, hitch = 8, 0.1 // seconds
	if p.nextFrame > p.now {
		return false
	}
	last, period := p.frameAt, 1/float64(cmp.Or(p.player.FPS, defaultFPS))
	for p.nextFrame <= p.now {
		p.frameAt = p.nextFrame
		if p.nextFrame += period * (0.9 + 0.2*p.random.Float64()); p.random.Float64() < period/hitchEvery {
			p.nextFrame += hitch * p.random.Float64()
		}
	}
	at := p.arm.cursor + scale(before-p.arm.cursor, (p.now-p.frameAt)/tick)
	if x, y := math.Round(real(at)), math.Round(imag(at)); x != 0 || y != 0 {
		p.aim = rules.AimAt(fixed.FromRadians(math.Atan2(y, x)))
	}
	f := &p.finger
	p.held = f.pressAt <= p.frameAt && p.frameAt < f.releaseAt
	return last < f.pressAt && f.pressAt <= p.frameAt
}
