package scene

import (
	"slices"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// maxEffects and maxMarks bound what lingers. The oldest go first.
	maxEffects, maxMarks = 2048, 2048
	markSeconds          = 14
	markMetres           = 0.5
	// earshotMetres is how far beyond the captured area an event is kept, for its sound.
	earshotMetres = 48
)

// effects are the events that still show.
type effects struct {
	all    []timedEffect
	number uint64
}

type timedEffect struct {
	Effect
	born float64
}

// track is a tyre mark and when it was laid.
type track struct {
	Mark
	born float64
}

func (s *Stage) forgetAfter(then float64) {
	s.effects.all = slices.DeleteFunc(s.effects.all, func(e timedEffect) bool { return e.born >= then })
	s.marks = slices.DeleteFunc(s.marks, func(m track) bool { return m.born >= then })
}

// takeEvents dates each event from when it is shown, not from its tick, so that one learnt of late plays whole.
func (s *Stage) takeEvents(t Take, area Box) {
	now, heard := s.now(), area.Grown(earshotMetres)
	s.effects.all = slices.DeleteFunc(s.effects.all, func(e timedEffect) bool { return now-e.born > Lifetime(e.Kind) })
	s.marks = slices.DeleteFunc(s.marks, func(m track) bool { return now-m.born > markSeconds })
	for i := range t.Events {
		e := &t.Events[i]
		if !heard.Holds(VecOf(e.Pos)) && !e.Kind.NeedsConfirmation() || t.omits(e.Player) {
			continue
		}
		s.effects.number++
		effect := timedEffect{Effect{
			Pose: poseOf(e.Pos, e.Angle), Kind: e.Kind, Player: e.Player, Victim: e.Victim, Team: s.side(e.Player, e.Team),
			Weapon: e.Weapon, Surface: e.Surface, Amount: e.Amount, Number: s.effects.number,
		}, now - tickSeconds}
		s.interpret(t.World, e, &effect)
		s.effects.all = append(s.effects.all, effect)
	}
	s.effects.all = slices.Delete(s.effects.all, 0, max(len(s.effects.all)-maxEffects, 0))
}

// interpret applies an event to the tracers and people that it concerns.
func (s *Stage) interpret(w *rules.World, e *rules.Event, effect *timedEffect) {
	bullet := e.Kind == rules.Impact || e.Kind == rules.Ricochet || e.Kind == rules.Pierced || e.Kind == rules.Hit
	// A rocket's blast has the rocket's weapon, but is none of its pellets.
	if gun := &w.Setup.Tuning.Guns[e.Weapon]; bullet && int32(e.Pellet) < gun.Pellets {
		// The sparks wait for the tracer.
		effect.born += s.flights.stop(e, effect.Team, gun.Speed.Float(), s.now(), s.span)
	}
	if (e.Kind == rules.Shot || e.Kind == rules.Slashed) && e.Player < rules.MaxPlayers {
		s.people[e.Player].shotAt = effect.born
	}
	if e.Victim >= rules.MaxPlayers || e.Kind != rules.Hit && e.Kind != rules.Kill {
		return
	}
	effect.Team, s.people[e.Victim].hitAt = s.side(e.Victim, w.Player(e.Victim).Team), s.now()-tickSeconds
}

// layTracks leaves marks behind a truck that skids, or that rolls over soft ground.
func (s *Stage) layTracks(v *vehicle) {
	gone := v.from.Pos.Sub(v.tracked.Pos).Len()
	if gone < markMetres {
		return
	}
	strength, under := v.Skid, s.setup.Map.Terrain.Sample(v.from.Pos.Fixed())
	if under.Ground != terrain.Asphalt && under.Ground != terrain.Concrete && under.Ground != terrain.Rock {
		strength = max(strength, 0.3)
	}
	if gone < leapMetres && strength > 0.1 && under.Height >= 0 {
		for wheel := 2; wheel < 4; wheel++ {
			at := v.Wheel(wheel)
			s.marks = append(s.marks, track{Mark{v.tracked.At(at), v.from.At(at), strength}, s.now()})
		}
		s.marks = slices.Delete(s.marks, 0, max(len(s.marks)-maxMarks, 0))
	}
	v.tracked = v.from
}

func (s *Stage) composeTraces(out *Scene) {
	out.Effects, out.Marks = out.Effects[:0], out.Marks[:0]
	for _, e := range s.effects.all {
		e.Age = out.Time - e.born
		out.Effects = append(out.Effects, e.Effect)
	}
	for _, m := range s.marks {
		m.Strength *= clamp(2 - 2*(out.Time-m.born)/markSeconds)
		out.Marks = append(out.Marks, m.Mark)
	}
}
