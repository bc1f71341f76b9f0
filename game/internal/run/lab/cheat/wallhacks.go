package cheat

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// radar is how far a wallhack looks, which is well beyond the screen.
	radar = 45 * fixed.Metre
	// foresight is how soon an enemy must be able to come into view, for the subtle wallhack to show them.
	foresight = 5 * rules.Second / 4
)

// near returns the living enemies within the radar's reach, one bit each.
func (p *Player) near(w *rules.World) (players uint64) {
	eye, _ := w.Place(p.id)
	for i := range w.Players() {
		id := rules.PlayerID(i)
		if pos, _ := w.Place(id); w.Player(id).Alive() && w.Hostile(p.id, id) && eye.Within(pos, radar) {
			players |= 1 << i
		}
	}
	return players
}

// revealComing draws the user's eye to those who are about to come into view. It looks ten times a second.
func (p *Player) revealComing(w *rules.World) (players uint64) {
	sees := func(eye, at fixed.Vec) bool { return rules.OnScreen(eye, at) && w.Sees(eye, at) }
	eye, pace := w.Place(p.id)
	near := p.near(w)
	for i := range w.Players() {
		pos, vel := w.Place(rules.PlayerID(i))
		for soon := foresight / 5; near>>i&1 != 0 && p.now%6 == 0 && soon <= foresight; soon += foresight / 5 {
			me, them := ahead(eye, pace, soon), ahead(pos, vel, soon)
			if sees(me, them) || sees(me, pos) || sees(eye, them) {
				p.outlinedUntil[i] = p.now + foresight/2
				break
			}
		}
		if p.now < p.outlinedUntil[i] {
			players |= near & (1 << i)
		}
	}
	return players
}

// revealAll is revealComing, but when nobody is coming the user stares at the rest.
func (p *Player) revealAll(w *rules.World) uint64 {
	if players := p.revealComing(w); players != 0 {
		return players
	}
	return p.near(w)
}

// revealBriefly is a radar at which the user glances for half a second in every two.
func (p *Player) revealBriefly(w *rules.World) uint64 {
	if p.now%(2*rules.Second) < rules.Second/2 {
		return p.near(w)
	}
	return 0
}
