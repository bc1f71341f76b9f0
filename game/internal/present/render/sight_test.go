package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// hillside has no walls, and a round hill 4 m high at (32, 32).
func hillside() *arena.Map {
	m := courtyard(64)
	m.Objects = m.Objects[1:]
	for y := range 64 {
		for x := range 64 {
			away := xy(float64(x-32), float64(y-32)).Len()
			m.Terrain.Set(x, y, terrain.Centimetres(100+400*math.Exp(-away*away/40)))
		}
	}
	return m
}

// facing returns the scene of a viewer with an enemy, the scene's last person.
func facing(m *arena.Map, viewer, enemy vec) *scene.Scene {
	f := newFight(m, 2, vec{})
	f.put(0, viewer)
	f.put(1, enemy)
	f.step(new(rules.Frame))
	return f.stage.SceneAt(1)
}

func TestHillsAndSmokeShadeWhatTheRulesSayTheyHide(t *testing.T) {
	camera, s := Camera{xy(32, 32), 6, image.Rect(0, 0, 264, 240)}, facing(hillside(), xy(18, 32), xy(60, 60))
	s.Clouds = []rules.Cloud{{Pos: xy(22, 22).Fixed(), Radius: 3 * fixed.Metre}}
	sees := func(at vec) bool {
		return s.Setup.InSight(s.Eye.Fixed(), at.Fixed()) && !rules.Obscured(s.Clouds, s.Eye.Fixed(), at.Fixed())
	}
	open, shadowed, counts := shootScene(camera, s, Options{}), shootScene(camera, s, Options{Shadows: true}), map[bool]int{}
	for y := 13.0; y < 51; y++ {
		for x := 11.0; x < 53; x++ {
			at := xy(x, y)
			around := cornersOf(scene.Around(at, 1.5))
			if slices.ContainsFunc(around[:], func(v vec) bool { return sees(v) != sees(at) }) || at.Sub(xy(22, 22)).Len() < 4.5 {
				continue // a shadow's soft edge, or the smoke itself
			}
			counts[sees(at)]++
			if lit := 4*shadowed.brightness(at) > 3*open.brightness(at); lit != sees(at) {
				t.Errorf("%v is in sight: %v, and went from %v to %v", at, sees(at), open.at(at), shadowed.at(at))
			}
		}
	}
	if counts[true] < 100 || counts[false] < 100 {
		t.Errorf("too little was tried: %v", counts)
	}
}

func TestEveryQualityShowsAnEnemyOnAHillExactlyWhenTheRulesDo(t *testing.T) {
	m, eye, camera := hillside(), xy(18, 32), Camera{xy(37, 36), 10, image.Rect(0, 0, 120, 160)}
	seen := map[bool]bool{}
	for y := 33.0; y < 43; y++ {
		s, nobody := facing(m, eye, xy(38, y)), facing(m, eye, xy(60, 60))
		want := s.Setup.InSight(eye.Fixed(), s.People[1].Pos.Fixed())
		seen[want] = true
		for _, quality := range Levels() {
			o := Options{Shadows: true, Names: true, Quality: quality}
			if shows := !shootScene(camera, s, o).same(shootScene(camera, nobody, o)); shows != want {
				t.Errorf("at y = %v and %+v the enemy shows: %v", y, quality, shows)
			}
		}
	}
	if len(seen) != 2 {
		t.Errorf("the enemy never came round the hill: %v", seen)
	}
}

func TestAFlashLeavesNothingToSee(t *testing.T) {
	s := standoff(xy(15, 24))
	s.Blindness = 1
	p := shootScene(closeUp(), s, Options{Shadows: true, Names: true})
	for y := range closeUp().Rect.Dy() {
		for x := range closeUp().Rect.Dx() {
			if p.RGBAAt(x, y) != p.RGBAAt(0, 0) {
				t.Fatalf("(%d, %d) is %v", x, y, p.RGBAAt(x, y))
			}
		}
	}
}

func TestTheCameraStopsAtTheEdgeButShowsNoMoreEnemies(t *testing.T) {
	m := courtyard(128)
	for x, hidden := range map[float64]bool{23: false, 30: true} {
		s := facing(m, xy(3, 60), xy(x, 60))
		shows := new(Follow).Camera(s, image.Rect(0, 0, 1280, 720), vec{}).Shows()
		if shows.Min.X < -edgeMargin-0.01 || !shows.Holds(s.People[1].Pos) || s.People[1].Hidden != hidden {
			t.Errorf("the camera shows %v, and the enemy at x = %v is hidden: %v", shows, x, s.People[1].Hidden)
		}
	}
}

func TestAScopeWidensTheViewByItsZoom(t *testing.T) {
	s := facing(courtyard(128), xy(64, 64), xy(5, 5))
	s.Zoom, s.Time = 1.7, 10
	if shows := new(Follow).Camera(s, image.Rect(0, 0, 1280, 720), vec{}).Shows(); math.Abs(shows.Max.X-shows.Min.X-1.7*rules.ScreenWidth.Float()) > 0.1 {
		t.Errorf("the camera shows %v", shows)
	}
}

func TestANameGivesWayToAFightAndToOtherPeople(t *testing.T) {
	for name, c := range map[string]struct {
		at        vec
		sinceShot float64
		tagged    bool
	}{
		"at ease":          {xy(15, 25), 9, true},
		"shooting":         {xy(15, 25), 0.5, false},
		"below the viewer": {xy(15, 21.6), 9, false},
	} {
		s := standoff(c.at)
		s.People[1].SinceShot = c.sinceShot
		if tagged := !shootScene(closeUp(), s, Options{Names: true}).same(shootScene(closeUp(), s, Options{})); tagged != c.tagged {
			t.Errorf("%s: tagged: %v", name, tagged)
		}
	}
}
