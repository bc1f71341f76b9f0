package training

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// pupil does as each lesson says, at a beginner's pace: it reads for two seconds first.
func pupil(s *Session, since rules.Tick) (in rules.Input) {
	w, p := s.World, s.Progress()
	if since < 2*rules.Second {
		return in
	}
	pos, _ := w.Place(Pupil)
	way := p.Goal.Sub(pos)
	approach := func(within fixed.Metres) bool {
		if way.Len() > within {
			unit := way.WithLen(5 * fixed.Metre / 2)
			in.Move = rules.MoveOf(int(unit.X/fixed.Metre), int(unit.Y/fixed.Metre))
		}
		return in.Move == 0
	}
	tap := func(b rules.Buttons) {
		if w.Tick()%30 == 0 {
			in.Buttons |= b
		}
	}
	in.Aim = rules.AimAt(way.Angle())
	switch p.Title {
	case "Move", "Sprint":
		approach(0)
	case "Dash":
		in.Aim = 0
		tap(rules.Dash)
	case "Shoot":
		for id := range rules.PlayerID(len(w.Players())) {
			if at, _ := w.Place(id); id != Pupil && w.Player(id).Alive() && at.Within(p.Goal, 6*fixed.Metre) {
				in.Aim = rules.AimAt(at.Sub(pos).Angle())
			}
		}
		tap(rules.Fire)
	case "Reload":
		tap(rules.Reload)
	case "The knife":
		if in.Order = rules.Draw(rules.KnifeSlot); approach(3 * fixed.Metre / 2) {
			tap(rules.Fire)
		}
	case "Grenades":
		if in.Reach = rules.ReachOf(way.Len()); approach(12 * fixed.Metre) {
			tap(rules.Throw)
		}
	case "Take a gun":
		if approach(fixed.Metre / 2) {
			tap(rules.Use)
		}
	case "The scope":
		in.Buttons = rules.Steady
		tap(rules.Fire)
	case "Board":
		if approach(3 * fixed.Metre) {
			tap(rules.Use)
		}
	case "Drive":
		in.Move = rules.MoveOf(int(w.TruckBody(0).Angle.To(way.Angle())/500), -rules.FullTilt)
	}
	return in
}

func TestTheCourseTakesUnderTwoMinutesAndEachLessonNeedsItsDeed(t *testing.T) {
	s, err := Course()
	if err != nil {
		t.Fatal(err)
	}
	var since rules.Tick
	for p := s.Progress(); !p.Finished(); p = s.Progress() {
		if p.Ticks > 120*rules.Second {
			t.Fatalf("after two minutes the lesson is %q", p.Title)
		}
		s.Step(pupil(s, since))
		if since++; s.Progress().Learnt > p.Learnt {
			if since <= 2*rules.Second {
				t.Errorf("%q was learnt by standing still", p.Title)
			}
			since = 0
		}
	}
	t.Logf("it took %d s", s.Progress().Ticks/rules.Second)
}

func TestTheRangeHandsOverALoadoutAtOnceAndKeepsItsTargetsUp(t *testing.T) {
	s, err := Range()
	if err != nil {
		t.Fatal(err)
	}
	w := s.World
	for range 3 {
		s.Step(rules.Input{Order: rules.Get(rules.MachineGun)})
	}
	if held := w.Player(Pupil).Gun().Weapon; held != rules.MachineGun {
		t.Fatalf("the pupil holds a %v", held)
	}
	for range 8 * rules.Second {
		pos, _ := w.Place(Pupil)
		s.Step(rules.Input{Aim: rules.AimAt(s.posts[1].at.Sub(pos).Angle()), Buttons: rules.Fire})
	}
	for range 10 * rules.Second {
		s.Step(rules.Input{})
	}
	if p := s.Progress(); p.Kills < 2 || p.Hits == 0 || p.Hits >= p.Fired {
		t.Errorf("eight seconds of fire gave %+v", p)
	}
	for i, post := range s.manned {
		id := rules.PlayerID(1 + i)
		if at, _ := w.Place(id); post < 0 || w.Player(id).Team != arena.Resistance || !at.Within(s.posts[post].at, s.posts[post].beat+2*fixed.Metre) {
			t.Errorf("target %d is at %v, and its post is %d", id, at, post)
		}
	}
}
