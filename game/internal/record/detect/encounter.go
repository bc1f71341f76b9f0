package detect

import (
	"math"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// An encounter lasts from shortest to longest. One that goes on is cut into several.
const shortest, longest = 10, 3 * rules.Second

// glance is one tick of an encounter, as the player's screen had it.
type glance struct {
	at           rules.Tick // in the recording
	aim          fixed.Angle
	firing       bool
	me, pos, vel fixed.Vec
	muzzle       fixed.Metres
	// crowded says that an enemy of whom the player knew lay the same way.
	crowded bool
}

// encounter is an unbroken time in which the aim is near one enemy, who is either in view throughout or a secret.
type encounter struct {
	secret  bool
	last    rules.Tick // of the world
	glances []glance
}

func (s *screen) toward(e sight) glance {
	g := s.glance
	g.pos, g.vel = e.pos, e.vel
	return g
}

// follow adds a screen to the player's encounters, and ends those that it breaks off.
func (d *Detector) follow(s *subject, now *screen) {
	const same = 10 // degrees
	now.crowded = slices.ContainsFunc(now.sights, func(e sight) bool {
		off := now.aim.To(e.pos.Sub(now.me).Angle())
		return max(off, -off) < int32(fixed.Degrees(same)) && !d.secret(s, e.id)
	})
	for _, e := range now.sights {
		known, secret := &s.enemies[e.id], d.secret(s, e.id)
		if !e.telling || !secret && (!known.visible || now.muzzle == 0) {
			continue
		}
		if known.encounter.secret != secret || known.encounter.last+1 != now.tick || len(known.encounter.glances) == int(longest) {
			s.end(e.id)
		}
		known.encounter = encounter{secret, now.tick, append(known.encounter.glances, now.toward(e))}
	}
}

// end runs the tests on an encounter, and clears it.
func (s *subject) end(enemy rules.PlayerID) {
	e := &s.enemies[enemy].encounter
	if len(e.glances) >= shortest {
		s.examine(enemy, e.secret, courseOf(e.glances))
	}
	e.glances = e.glances[:0]
}

// endAll ends the encounters that last went on before a tick.
func (s *subject) endAll(before rules.Tick) {
	for id := range rules.PlayerID(rules.MaxPlayers) {
		if e := &s.enemies[id].encounter; len(e.glances) > 0 && e.last < before {
			s.end(id)
		}
	}
}

// moment is a glance in degrees, which don't wrap round within an encounter.
type moment struct {
	at              rules.Tick
	firing, crowded bool
	// The directions of the aim, of the enemy, and of the place where a bullet would meet them.
	aim, body, lead float64
	radius          float64 // of the enemy's body
	// across is how far the enemy's speed turns the body's direction in a tick, and own how far the player's steps have turned it so far.
	across, own float64
}

// course is the moments of an encounter.
type course []moment

const degrees = 180 / math.Pi

func (g glance) moment() moment {
	way := g.pos.Sub(g.me)
	x, y, vx, vy := way.X.Float(), way.Y.Float(), g.vel.X.Float(), g.vel.Y.Float()
	far := math.Sqrt(x*x + y*y)
	sideways, away := (x*vy-y*vx)/far, (x*vx+y*vy)/far
	m := moment{at: g.at, firing: g.firing, crowded: g.crowded, aim: g.aim.Radians() * degrees}
	m.body = m.aim + math.Remainder(math.Atan2(y, x)*degrees-m.aim, 360)
	if m.lead = m.body; g.muzzle > 0 {
		m.lead += math.Atan2(sideways, g.muzzle.Float()+away) * degrees
	}
	m.radius, m.across = rules.PersonRadius.Float()/far*degrees, sideways/far*degrees/float64(rules.Second)
	return m
}

func courseOf(glances []glance) course {
	c := make(course, len(glances))
	for i, g := range glances {
		m := g.moment()
		if i > 0 {
			turns := 360 * math.Round((c[i-1].aim-m.aim)/360)
			m.aim, m.body, m.lead = m.aim+turns, m.body+turns, m.lead+turns
			way := g.pos.Sub(g.me)
			m.own = c[i-1].own + float64(way.Cross(glances[i-1].me.Sub(g.me)))/float64(way.Dot(way))*degrees
		}
		c[i] = m
	}
	return c
}

// miss returns the degrees by which the aim is off the line from the enemy to their lead.
func (m *moment) miss() float64 {
	return m.aim - min(max(m.aim, min(m.body, m.lead)), max(m.body, m.lead))
}

// mark is a point that someone may be aiming for.
type mark uint8

const (
	body mark = iota
	lead

	markCount
)

// towards returns the direction of a mark.
func (m *moment) towards(point mark) float64 {
	if point == lead {
		return m.lead
	}
	return m.body
}

// off returns the degrees from a mark to the aim.
func (m *moment) off(from mark) float64 { return m.aim - m.towards(from) }

// foretold returns where a mark should be at a moment, by a picture that is some ticks old and the player's own steps since.
func (c course) foretold(t, age int, m mark) float64 {
	then := max(t-age, 0)
	return c[then].towards(m) + float64(t-then)*c[then].across + c[t].own - c[then].own
}
