package cheat

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/rules"
)

// aimbot is what the aimbots remember of a fight.
type aimbot struct {
	target   rules.PlayerID
	foughtAt rules.Tick
	began    rules.Tick
	on       bool
	wander   fixed.Metres // across the body
	off      int32        // from the lead to the aim, in the last tick
	pictures [16]struct{ pos, vel fixed.Vec }

	model  *hand.Person
	stroke *hand.Stroke
	from   fixed.Angle
}

// engage reports whether the user has picked a target who is in view, and whether that is a new fight.
func (p *Player) engage(w *rules.World) (fighting, fresh bool) {
	target := p.user.Target()
	if !p.inView(w, target) {
		return false, false
	}
	fresh = target != p.target || p.now > p.foughtAt+rules.Second/4
	p.target, p.foughtAt = target, p.now
	return true, fresh
}

func (p *Player) lead(w *rules.World) fixed.Vec {
	pos, vel := w.Place(p.target)
	return p.leadOf(w, pos, vel)
}

// pull turns the aim by some per cent of its error, unless that is over so many degrees.
func pull(aim rules.Aim, way fixed.Vec, percent int32, degrees int) rules.Aim {
	if turn := aim.Angle().To(way.Angle()); max(turn, -turn) <= int32(fixed.Degrees(degrees)) {
		return rules.AimAt(aim.Angle() + fixed.Angle(turn*percent/100))
	}
	return aim
}

// lock holds the lead of any enemy on screen.
func (p *Player) lock(w *rules.World, in rules.Input) rules.Aim {
	if way, ok := p.nearest(w, in.Aim, fixed.HalfTurn, true); ok {
		return rules.AimAt(way.Angle())
	}
	return in.Aim
}

// lockSometimes holds the lead of the user's target, in one fight of five.
func (p *Player) lockSometimes(w *rules.World, in rules.Input) rules.Aim {
	fighting, fresh := p.engage(w)
	if fresh {
		p.on = p.random.IntN(5) == 0
	}
	if fighting && p.on {
		return rules.AimAt(p.lead(w).Angle())
	}
	return in.Aim
}

// assist wakes once the user is near their target, and pulls towards a point that wanders over the body.
func (p *Player) assist(w *rules.World, in rules.Input) rules.Aim {
	if fighting, _ := p.engage(w); !fighting {
		return in.Aim
	}
	const drift, edge = fixed.Metre / 20, rules.PersonRadius * 3 / 4
	p.wander = min(max(p.wander-drift+fixed.Metres(p.random.Int32N(int32(2*drift+1))), -edge), edge)
	way := p.lead(w)
	return pull(in.Aim, way.Add(way.Rotate(fixed.QuarterTurn).WithLen(p.wander)), 20, 12)
}

// glide pulls towards the lead that a picture 117 ms old foretells, so that it is never quicker than the quickest person.
func (p *Player) glide(w *rules.World, in rules.Input) rules.Aim {
	const age, kept = 7, rules.Tick(len(p.pictures))
	fighting, fresh := p.engage(w)
	if fresh {
		p.began = p.now
	}
	newest := &p.pictures[p.now%kept]
	if newest.pos, newest.vel = w.Place(p.target); !fighting {
		return in.Aim
	}
	taken := max(p.now, p.began+age) - age
	old := p.pictures[taken%kept]
	return pull(in.Aim, p.leadOf(w, ahead(old.pos, old.vel, p.now-taken), old.vel), 30, 180)
}

// playStrokes moves the aim as an expert's hand does, but each stroke ends exactly on the lead.
func (p *Player) playStrokes(w *rules.World, in rules.Input) rules.Aim {
	const radius = 300 // pixels
	fighting, fresh := p.engage(w)
	if !fighting {
		return in.Aim
	}
	if p.model == nil {
		p.model = hand.Modelled(8 * p.random.Uint64())
	}
	lead := p.lead(w).Angle()
	seconds := func() float64 { return float64(p.now-p.began) / float64(rules.Second) }
	if fresh || p.stroke == nil {
		turn := math.Abs(float64(in.Aim.Angle().To(lead))) * math.Pi / float64(fixed.HalfTurn)
		p.stroke, p.from, p.began = p.model.Stroke(radius*turn, p.random), in.Aim.Angle(), p.now-1
	}
	done := real(p.stroke.At(seconds()))
	if seconds() >= p.stroke.Seconds() {
		p.stroke = nil
	}
	return rules.AimAt(p.from + fixed.Angle(int32(done*float64(p.from.To(lead)))))
}

// bendShots sends the exact lead in the ticks in which the user's trigger is down, if they are within 10° of it.
func (p *Player) bendShots(w *rules.World, in rules.Input) rules.Aim {
	if way, ok := p.nearest(w, in.Aim, fixed.Degrees(10), true); ok && in.Buttons&rules.Fire != 0 {
		return rules.AimAt(way.Angle())
	}
	return in.Aim
}

// stick is a console's aim assist. Within 6° of the lead, half of any move away from it is undone, whoever made that move.
func (p *Player) stick(w *rules.World, in rules.Input) rules.Aim {
	fighting, fresh := p.engage(w)
	if !fighting {
		return in.Aim
	}
	lead := p.lead(w).Angle()
	off := lead.To(in.Aim.Angle())
	if size := max(off, -off); !fresh && size < int32(fixed.Degrees(6)) && size > max(p.off, -p.off) {
		off = (off + p.off) / 2
	}
	p.off = off
	return rules.AimAt(lead + fixed.Angle(off))
}
