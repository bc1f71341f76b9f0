package sound

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// staleSeconds is the age at which an effect is too old to be worth hearing, as after a stall.
	staleSeconds = 0.3
	// stepMetres is how far a footstep carries, in a ruleset that has no event for it.
	stepMetres = 10
	// strideMetres is walked between two footsteps.
	strideMetres = 1.4
)

// listener decides what a scene sounds like.
type listener struct {
	bank  *bank
	mixer *mixer

	last  *scene.Scene // a stage always hands out the same one
	time  float64
	heard uint64 // the number of the newest effect played
	steps [rules.MaxPlayers]int
	beeps int
}

// inHead is the placement of a sound that is no part of the world.
func inHead() placement { return placement{0.7, 0.7, 1, 1} }

// place returns how a sound that carries so far reaches the scene's ear. Beyond that it is silent.
// Walls and hills muffle it.
func place(s *scene.Scene, pos scene.Vec, carries float64) placement {
	offset := pos.Sub(s.Ear())
	near := 1 - offset.Len()/carries
	if near <= 0 {
		return placement{pitch: 1}
	}
	gain, clarity := near*(0.3+0.7*near*near), 0.12+0.88*near*near
	if s.HasEye && !s.Setup.InSight(s.Eye.Fixed(), pos.Fixed()) {
		gain, clarity = gain*0.75, clarity*0.25
	}
	right, left := math.Sincos(math.Pi / 4 * (1 + 0.9*offset.X/(offset.Len()+3)))
	return placement{float32(gain * left), float32(gain * right), float32(clarity), 1}
}

func (p placement) times(gain float64) placement {
	p.left, p.right = p.left*float32(gain), p.right*float32(gain)
	return p
}

func (p placement) pitched(pitch float64) placement {
	p.pitch = pitch
	return p
}

func (l *listener) hear(s *scene.Scene) {
	// What another stage showed before now has been heard from that one, or was not meant to be.
	switched, newest := s != l.last, uint64(0)
	for i := range s.Effects {
		e := &s.Effects[i]
		if !switched && e.Number > l.heard && e.Age < staleSeconds {
			l.effect(s, e)
		}
		newest = e.Number
	}
	if switched || newest > l.heard {
		l.heard = newest
	}
	if s.Time != l.time {
		l.engines(s)
		l.footsteps(s)
		l.bomb(s)
	}
	l.last, l.time = s, s.Time
}

func (l *listener) effect(s *scene.Scene, e *scene.Effect) {
	if e.Kind >= rules.EventKindCount {
		return
	}
	b, carries := l.bank, e.Earshot()
	// No two sounds are quite alike, or a burst would drone.
	c, at := b.events[e.Kind], place(s, e.Pos, max(carries, 1)).pitched(0.95+float64(e.Number*7%11)/100)
	if carries == 0 {
		at = inHead()
	}
	mine, onMe := s.HasEye && e.Player == s.Viewer, s.HasEye && e.Victim == s.Viewer
	personal := func(given, taken clip) {
		if onMe {
			l.mixer.play(taken, inHead())
		} else if mine {
			l.mixer.play(given, inHead())
		}
	}
	switch e.Kind {
	case rules.Shot:
		c = b.shots[e.Weapon]
	case rules.Impact:
		c = b.surfaces[min(e.Surface, rules.Earth)]
	case rules.Footstep:
		c = b.steps[uint32(e.Amount)%uint32(len(b.steps))]
		if s.Setup.Map.Terrain.Sample(e.Pos.Fixed()).Height < 0 {
			c = b.splash
		}
		// The steps to listen for are an enemy's.
		if s.HasEye && e.Team == s.Team {
			at = at.times(0.35)
		}
	case rules.Assist, rules.Promoted:
		if !mine {
			return
		}
	case rules.BombTaken, rules.BombDropped:
		if s.Team == arena.Metropolis {
			return
		}
	case rules.Hit:
		personal(b.hitGiven, b.hitTaken)
	case rules.Kill:
		personal(b.killGiven, b.died)
		at = place(s, e.Pos, rules.Hit.Earshot().Float())
	case rules.Wrecked:
		at = place(s, e.Pos, rules.Explosion.Earshot().Float())
	case rules.Crash:
		at = at.times(min(fixed.Metres(e.Amount).Float()/14, 1))
	case rules.RoundEnded:
		if s.Team != arena.NoTeam && e.Team != s.Team {
			c = b.roundLost
		}
	default:
	}
	l.mixer.play(c, at)
}

func (l *listener) engines(s *scene.Scene) {
	const gearSpeed = 8.5 // metres a second that each gear spans
	for i := range s.Trucks {
		t := &s.Trucks[i]
		if !t.Driven || t.Wrecked {
			continue
		}
		gear, revs := math.Modf(min(t.Vel.Len()/gearSpeed, 4))
		at, load := place(s, t.Pos, rules.EngineEarshot.Float()), 0.6
		if t.Throttle {
			load = 1
		}
		pitch := 0.8 + 0.3*gear + 1.1*revs + 0.25*load
		switch t.Kind {
		case arena.Buggy:
			pitch *= 1.7
		case arena.GunTruck:
			pitch *= 0.8
		default:
		}
		l.mixer.sustain(2*i+1, l.bank.engine, at.times(load).pitched(pitch))
		l.mixer.sustain(2*i+2, l.bank.skid, at.times(t.Skid).pitched(0.9+0.2*t.Skid))
	}
}

// bomb beeps while its fuse burns. It carries as far as the sound of planting it did.
func (l *listener) bomb(s *scene.Scene) {
	beeps := int(s.Bomb.Beeps())
	if s.Bomb.Fuse > 0 && beeps != l.beeps {
		l.mixer.play(l.bank.beep, place(s, s.Bomb.Pos, rules.BombHandled.Earshot().Float()))
	}
	l.beeps = beeps
}

// footsteps gives steps to a ruleset that has no event for them. They have no earshot there, so only those who are seen make any.
func (l *listener) footsteps(s *scene.Scene) {
	if s.Setup.Has(rules.Footsteps) {
		return
	}
	for i := range s.People {
		who := &s.People[i]
		step := int(who.Stride / strideMetres)
		if step == l.steps[who.ID]+1 && who.Truck == rules.NoTruck && !who.Hidden {
			l.mixer.play(l.bank.steps[terrain.Asphalt], place(s, who.Pos, stepMetres).times(0.4).pitched(0.9+0.17*float64(step%2)))
		}
		l.steps[who.ID] = step
	}
}
