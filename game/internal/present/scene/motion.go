package scene

import "math"

const (
	tickSeconds = 1.0 / 60
	// easeSeconds is the time in which what is left of a correction falls by a factor of e.
	easeSeconds = 0.07
	// leapMetres is the least jump that is shown as one: a respawn, not a mistake to be hidden.
	leapMetres = 6
	// slackMetres and slackRadians are how far a step may stray from its velocity without counting as a correction.
	slackMetres, slackRadians = 0.01, 0.02
)

// beat describes the time from one capture to the next.
type beat struct {
	seconds float64
	// predicted says that the world may have been rolled back in between.
	predicted bool
}

// state is a thing's true pose and rates at a tick.
type state struct {
	Pose
	vel  Vec
	spin float64
}

// motion is the path on which a thing is shown from one capture to the next. The zero value has seen nothing yet.
type motion struct {
	from, to Pose
	truth    state
	started  bool
}

// advance takes the thing's new state. Whatever part of the change its velocity doesn't account for is a rollback's
// doing: that is added to the gap between what is shown and the truth, which then closes smoothly.
func (m *motion) advance(now state, b beat) {
	moved, turned := now.Pos.Sub(m.truth.Pos), turn(m.truth.Angle, now.Angle)
	surprise := moved.Sub(nearestBetween(m.truth.vel.Scale(b.seconds), now.vel.Scale(b.seconds), moved))
	if !m.started || surprise.Len() > leapMetres {
		*m = motion{from: now.Pose, to: now.Pose, truth: now, started: true}
		return
	}
	if b.seconds == 0 {
		// The same tick again: the next one eases in any change.
		return
	}
	gap, twist := m.to.Pos.Sub(m.truth.Pos), turn(m.truth.Angle, m.to.Angle)
	if b.predicted && surprise.Len() > slackMetres {
		gap = gap.Sub(surprise)
	}
	slow, fast := min(m.truth.spin, now.spin)*b.seconds, max(m.truth.spin, now.spin)*b.seconds
	if swerve := turned - min(max(turned, slow), fast); b.predicted && math.Abs(swerve) > slackRadians {
		twist -= swerve
	}
	left := math.Exp(-b.seconds / easeSeconds)
	m.from, m.to, m.truth = m.to, Pose{now.Pos.Add(gap.Scale(left)), now.Angle + twist*left}, now
}

func (m *motion) at(share float64) Pose { return between(m.from, m.to, share) }

func between(from, to Pose, share float64) Pose {
	return Pose{from.Pos.Towards(to.Pos, share), from.Angle + turn(from.Angle, to.Angle)*share}
}

// nearestBetween returns the point of the segment from a to b that is nearest to p.
func nearestBetween(a, b, p Vec) Vec {
	span := b.Sub(a)
	return a.Towards(b, clamp(p.Sub(a).Dot(span)/max(span.Dot(span), 1e-12)))
}

// clamp holds a share between 0 and 1.
func clamp(share float64) float64 { return min(max(share, 0), 1) }
