package cheat

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// touches reports whether the aim is on an enemy in view, or with lead, on where a bullet would meet them.
func (p *Player) touches(w *rules.World, aim rules.Aim, lead bool) bool {
	way, found := p.nearest(w, aim, fixed.Degrees(30), lead)
	return found && way.Rotate(-aim.Angle()).Y.Abs() < rules.PersonRadius
}

// fireOnTouch fires exactly while the aim is on an enemy.
func (p *Player) fireOnTouch(w *rules.World, in rules.Input) bool { return p.touches(w, in.Aim, false) }

// fireSoonAfter allows for the bullet's flight, waits 67 to 133 ms, and holds on for a human length of burst.
func (p *Player) fireSoonAfter(w *rules.World, in rules.Input) bool {
	if p.touches(w, in.Aim, true) {
		if p.now >= p.releaseAt {
			p.pressAt = p.now + p.between(4, 8)
		}
		p.releaseAt = max(p.releaseAt, max(p.now, p.pressAt)+p.between(6, 12))
	}
	return p.now >= p.pressAt && p.now < p.releaseAt
}

// fireAsWell leaves the user their own shots, and adds a short burst within 100 ms of the aim's touching the lead.
func (p *Player) fireAsWell(w *rules.World, in rules.Input) bool {
	if p.now >= p.releaseAt && p.touches(w, in.Aim, true) {
		p.pressAt = p.now + p.between(0, 6)
		p.releaseAt = p.pressAt + p.between(5, 12)
	}
	return in.Buttons&rules.Fire != 0 || p.now >= p.pressAt && p.now < p.releaseAt
}
