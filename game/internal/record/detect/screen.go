package detect

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// lookEvery is the time between two looks at whether a player can see an enemy.
	lookEvery = 4
	// watchReach is how far off enemies are kept track of, with no scope.
	watchReach = 45 * fixed.Metre
	// closest is the distance within which an enemy is too near for the aim to tell anything.
	closest = 3 * fixed.Metre
	// inPlay is the cotangent of the 27° within which the aim must be of an enemy, for an encounter to go on.
	inPlay = 2
)

// screen is what a player had before them when they chose an input, and that input.
type screen struct {
	tick   rules.Tick // of the world
	glance            // but for the enemy
	sights []sight    // of the enemies who are inPlay
}

// sight is an enemy as a screen had them, or would have but for what hid them.
type sight struct {
	id       rules.PlayerID
	pos, vel fixed.Vec
	// telling says that they are on foot, and not too near.
	telling bool
}

// draw rebuilds the screen on which a player chose the input of this tick: the tick before, as
// their client predicted it. It notes whom they could see, and reports false if there is nothing to judge.
func (d *Detector) draw(t *Tick, s *subject) bool {
	w, past, now := t.World, &d.past, &d.screen
	me, input, lag := past.at(past.last, s.id), w.Player(s.id).Input, max(rules.Tick(t.Lag[s.id]), 1)
	if me.status < rules.Walking {
		s.briefedAt = w.Tick() // The dead watch their killer, or anybody in their team.
		return false
	}
	*now = screen{w.Tick(), glance{at: t.At, aim: input.Aim.Angle(), firing: input.Buttons&rules.Fire != 0, me: me.pos, muzzle: me.muzzle}, now.sights[:0]}
	confirmed, known := w.Tick()-lag, lag <= maxLag && lag <= w.Tick()-past.first
	if !known {
		s.briefedAt, confirmed = w.Tick(), past.last
	}
	forward := fixed.Polar(now.aim, fixed.Metre)
	for i := range w.Players() {
		id, e := rules.PlayerID(i), &s.enemies[i]
		truth := past.at(past.last, id)
		if truth.status < rules.Walking || !w.Hostile(s.id, id) || !truth.pos.Within(me.pos, watchReach.Scale(me.zoom)) {
			e.visible = false
			continue
		}
		way := truth.pos.Sub(me.pos)
		aside := way.Cross(forward)
		near, due := way.Dot(forward) > inPlay*max(aside, -aside), (w.Tick()+rules.Tick(s.id+id))%lookEvery == 0
		if !near && !due {
			continue
		}
		pos, vel := past.shown(id, confirmed)
		if due {
			// A truck's camera pulls back and looks ahead.
			e.visible = (me.status == rules.Riding || rules.OnAnyScreen(me.pos, rules.Unzoomed(me.pos, pos, me.zoom))) && w.Sees(me.pos, pos)
			e.noteSight(w.Tick())
		}
		if near {
			now.sights = append(now.sights, sight{id, pos, vel, truth.status == rules.Walking && !pos.Within(me.pos, closest)})
		}
	}
	return known && !t.Substituted[s.id]
}
