package render

import (
	"image"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// The enemies step out from behind the end of the courtyard's wall. A person is hidden by the scene,
// and a truck by the mask of sight alone, so both ways of hiding are tried, to within a step of the shadow's edge.
func TestEveryQualityHidesTheSameEnemies(t *testing.T) {
	camera := Camera{xy(24, 25), 12, image.Rect(7, 3, 207, 183)}
	for kind, sceneWith := range map[string]func(at vec) *scene.Scene{
		"person": standoff,
		"truck": func(at vec) *scene.Scene {
			s := standoff(at)
			s.People, s.Trucks = s.People[:1], []scene.Truck{{Pose: scene.Pose{Pos: at}, Team: arena.Resistance, Health: 1}}
			return s
		},
	} {
		shown := make([][]bool, len(Levels()))
		nobody := standoff(xy(60, 60))
		for level, quality := range Levels() {
			o := Options{Shadows: true, Names: true, Quality: quality}
			empty := shootScene(camera, nobody, o)
			for y := 20.25; y < 29; y += 0.5 { // at 24.5 the truck has faded in by no more than the rounding
				shown[level] = append(shown[level], !shootScene(camera, sceneWith(xy(27, y)), o).same(empty))
			}
			if !slices.Equal(shown[level], shown[0]) {
				t.Errorf("a %s shows at %+v as\n%v, and at the best quality as\n%v", kind, quality, shown[level], shown[0])
			}
		}
		if !slices.Contains(shown[0], true) || !slices.Contains(shown[0], false) {
			t.Errorf("the %s never crossed the edge of the shadow: %v", kind, shown[0])
		}
	}
}

func TestALowerQualityDrawsMuchTheSamePictureInTheSamePlace(t *testing.T) {
	camera, s := Camera{xy(20, 20), 12, image.Rect(33, 17, 274, 178)}, standoff(xy(15, 24))
	best := shootScene(camera, s, Options{Shadows: true})
	for _, quality := range Levels()[1:] {
		p, sum := shootScene(camera, s, Options{Shadows: true, Quality: quality}), 0
		for i, a := range p.Pix {
			b := best.Pix[i]
			if sum += int(max(a, b) - min(a, b)); i%4 == 3 && a != b {
				t.Fatalf("%+v does not cover the same pixels", quality)
			}
		}
		if mean := float64(sum) / float64(len(p.Pix)); mean == 0 || mean > 2 {
			t.Errorf("%+v differs by %.2f of 255 on average", quality, mean)
		}
	}
}

// govern runs frames whose times in milliseconds depend on the level, and returns the share of the time at each.
func govern(g *Governor, span time.Duration, costs ...int) (shares [4]float64) {
	for passed := time.Duration(0); passed < span; {
		took := time.Duration(costs[g.level]) * time.Millisecond
		shares[g.level] += took.Seconds() / span.Seconds()
		passed += took
		g.Observe(took, time.Second/60)
	}
	return shares
}

func TestTheGovernorSettlesOnTheBestLevelThatIsOnTime(t *testing.T) {
	for name, c := range map[string]struct {
		costs []int
		want  int
	}{
		"a fast card":                {[]int{7, 6, 5, 4}, 0},
		"a slow card":                {[]int{30, 24, 17, 10}, 2},
		"software":                   {[]int{72, 50, 35, 24}, 3},
		"vsync hides the first gain": {[]int{33, 33, 33, 17}, 3},
		"a 30 Hz display":            {[]int{33, 33, 33, 33}, 0},
	} {
		if shares := govern(&Governor{}, 10*time.Minute, c.costs...); shares[c.want] < 0.98 {
			t.Errorf("%s: the levels were used for %.3f of the time", name, shares)
		}
	}
}

func TestTheGovernorIgnoresAHitchAndRecoversFromABusySpell(t *testing.T) {
	var g Governor
	g.Observe(3*time.Second, time.Second/60)
	if govern(&g, 2*time.Second, 7, 6, 5, 4); g.level != 0 {
		t.Errorf("one long frame led to level %d", g.level)
	}
	govern(&g, 10*time.Second, 72, 50, 35, 24)
	busy := g.level
	if govern(&g, 5*time.Minute, 7, 6, 5, 4); busy != 3 || g.level != 0 {
		t.Errorf("level %d while busy, and %d afterwards", busy, g.level)
	}
}
