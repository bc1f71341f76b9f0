package rules

import "hypersomnia/cosmos/fixed"

const (
	// knifeArc is how far to either side of the aim a slash reaches: 45 degrees.
	knifeArc = fixed.QuarterTurn / 2
	// backstabFactor multiplies the damage to someone who faces away.
	backstabFactor = 3
)

// slash cuts the nearest person on foot who is before the player and can be hurt.
func (w *World) slash(id PlayerID, p *Player, t *GunTuning) {
	pos, _ := w.Place(id)
	p.Shots++
	p.ReadyAt, p.ProtectedTo = w.Tick()+t.Interval, 0
	blow := Event{Kind: Slashed, Player: id, Team: p.Team, Weapon: Knife, Serial: p.Shots, From: pos, Angle: p.Input.Aim.Angle()}
	w.emitFor(id, blow)
	w.smash(id, pos.Add(fixed.Polar(blow.Angle, t.Range/2)), t.Range/2)

	victim, reach := Nobody, t.Range
	for i := range w.Players() {
		other := PlayerID(i)
		at, _ := w.Place(other)
		if other != id && w.Player(other).Status == Walking && at.Within(pos, reach) && w.vulnerable(other, blow) &&
			facing(blow.Angle, at.Sub(pos), knifeArc) && w.Setup.inSight(w.Bodies, pos, at) {
			victim, reach, blow.Pos = other, at.Sub(pos).Len(), at
		}
	}
	if victim == Nobody {
		return
	}
	target := w.Player(victim)
	if blow.Amount = t.Damage; facing(target.Input.Aim.Angle(), blow.Pos.Sub(pos), knifeArc) {
		blow.Amount *= backstabFactor
	}
	w.Bodies.Push(target.Body, fixed.Polar(blow.Angle, t.Impulse), blow.Pos)
	w.hurt(victim, blow)
}
