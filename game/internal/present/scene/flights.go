package scene

import (
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// catchUp is how many times faster than its bullet a late tracer flies.
	catchUp = 3
	// muzzleMetres is how far from the shooter's centre a tracer starts.
	muzzleMetres = 0.9
	// tailSeconds of flight make a tracer's length.
	tailSeconds = 0.055
	// fadeSeconds is how long a tracer lingers where its bullet stopped: long enough for even a slow display.
	fadeSeconds = 0.12
	// rememberSeconds is how long a stopped bullet is remembered, in case a rollback sets it flying again.
	rememberSeconds = 1.5
)

// leg names a straight part of a bullet's flight, whatever a rollback does to the bullet's slot.
type leg struct {
	serial          uint32
	shooter         rules.PlayerID
	pellet, bounces uint8
}

// flight is a leg as it is shown. Distances run from the origin.
type flight struct {
	leg
	origin, heading Vec
	speed           float64
	weapon          rules.Weapon
	team            arena.Team

	goal     float64 // where the bullet really is, or stopped
	from, to float64 // where the tracer's head is at the last two captures
	flying   bool
	arrived  float64 // when the head reached the place where the bullet stopped; 0 until then
}

// flights follows every bullet. Each tracer starts at its origin, however late the bullet was learnt of.
type flights struct {
	all   []flight
	index map[leg]int
}

func (f *flights) clear() {
	f.all, f.index = f.all[:0], map[leg]int{}
}

func (f *flights) find(key leg) *flight {
	i, ok := f.index[key]
	if !ok {
		i = len(f.all)
		f.all, f.index[key] = append(f.all, flight{leg: key}), i
	}
	return &f.all[i]
}

func (f *flights) capture(t *Take, eye *viewpoint, area Box, now float64, b beat) {
	if b.seconds == 0 {
		return
	}
	for i := len(f.all) - 1; i >= 0; i-- {
		old := &f.all[i]
		old.from, old.flying = old.to, false
		if old.arrived != 0 && now-old.arrived > rememberSeconds {
			last := len(f.all) - 1
			f.index[f.all[last].leg] = i
			delete(f.index, old.leg)
			f.all[i], f.all = f.all[last], f.all[:last]
		}
	}
	w := t.World
	for slot := range w.Bullets.Slots() {
		_, bullet := w.Bullets.At(slot)
		if bullet == nil || t.omits(bullet.Shooter) {
			continue
		}
		origin, pos, vel := VecOf(bullet.From), VecOf(bullet.At(w.Tick())), VecOf(bullet.Vel)
		if area.Holds(pos) || area.Holds(origin) {
			shown := f.find(leg{bullet.Serial, bullet.Shooter, bullet.Pellet, bullet.Bounces})
			shown.origin, shown.heading, shown.speed = origin, vel.Unit(), vel.Len()
			shown.weapon, shown.team = bullet.Weapon, eye.side(bullet.Shooter, bullet.Team)
			shown.goal, shown.flying, shown.arrived = pos.Sub(origin).Len(), true, 0
		}
	}
	for i := range f.all {
		f.all[i].chase(now, b.seconds)
	}
}

func (f *flight) chase(now, seconds float64) {
	f.to = min(f.from+catchUp*f.speed*seconds, f.goal)
	f.from = min(f.from, f.to)
	if !f.flying && f.to == f.goal && f.arrived == 0 {
		f.arrived = now
	}
}

// stop ends a leg where an event says, even one that began and ended between two captures. It returns the time
// that the tracer still needs to get there.
func (f *flights) stop(e *rules.Event, team arena.Team, speed, now, span float64) float64 {
	shown := f.find(leg{e.Serial, e.Player, e.Pellet, e.Bounces})
	path := VecOf(e.Pos).Sub(VecOf(e.From))
	shown.origin, shown.heading, shown.speed = VecOf(e.From), path.Unit(), max(speed, 1)
	shown.weapon, shown.team = e.Weapon, team
	shown.goal, shown.flying, shown.arrived = path.Len(), false, 0
	shown.chase(now, span)
	return (shown.goal - shown.to) / (catchUp * shown.speed)
}

func (f *flights) compose(dst []Tracer, now, share float64) []Tracer {
	for i := range f.all {
		shown, faded := &f.all[i], 0.0
		if shown.arrived != 0 {
			faded = clamp((now - shown.arrived) / fadeSeconds)
		}
		start := 0.0
		if shown.bounces == 0 {
			start = min(muzzleMetres, shown.goal/2)
		}
		head := shown.from + (shown.to-shown.from)*share
		if faded == 1 || head <= start {
			continue
		}
		tail := max(head-shown.speed*tailSeconds*(1-faded), start)
		dst = append(dst, Tracer{
			Tail: shown.origin.Add(shown.heading.Scale(tail)), Head: shown.origin.Add(shown.heading.Scale(head)),
			Weapon: shown.weapon, Team: shown.team, Strength: 1 - faded, Flown: head,
		})
	}
	return dst
}
