package hand

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// These strokes are made up.
const clean = `person,stroke,ms,x,y,hold_ms
a,0,0,0,0,90
a,0,50,10,30.5,90
a,0,200,0,100,90
b,0,0,0,0,120
b,0,700,-400,0,120
`

func load(t *testing.T, text string) ([]*Person, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "strokes.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestAStrokeIsTurnedAndScaledToItsTarget(t *testing.T) {
	people, err := load(t, clean)
	if err != nil || len(people) != 2 {
		t.Fatal(people, err)
	}
	s := people[0].Stroke(100, rand.New(rand.NewPCG(1, 1)))
	if s.Seconds() != 0.2 || s.hold != 0.09 || cmplx.Abs(s.At(0.05)-complex(0.305, -0.1)) > 1e-9 || s.At(0) != 0 || s.At(1) != 1 {
		t.Errorf("%+v", s)
	}
}

func TestAFileAsPeopleSaveItHasTheSameStrokes(t *testing.T) {
	want, _ := load(t, clean)
	for name, text := range map[string]string{
		"from Windows":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons":    strings.ReplaceAll(clean, ",", ";"),
		"tabs":          strings.ReplaceAll(clean, ",", "\t"),
		"capitals":      strings.Replace(clean, "person,stroke,ms,x,y,hold_ms", "Person, Stroke, MS, X, Y, Hold ms", 1),
		"title and gap": "Strokes\n\n" + strings.ReplaceAll(clean, "b,0,0,", ",,,,,\n\nb,0,0,"),
	} {
		if got, err := load(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMistakeInAFileIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"is a header with the columns": "a,0,0,0,0,90\n",
		"no strokes under the header":  "person,stroke,ms,x,y,hold_ms\n",
		`line 3: y is "NaN"`:           strings.Replace(clean, "30.5", "NaN", 1),
		"line 4: ms goes back":         strings.Replace(clean, ",200,", ",20,", 1),
		"line 6: there is no hold_ms":  strings.TrimSuffix(clean, ",120\n"),
		`"b" has no stroke`:            strings.Replace(clean, "-400", "0", 1),
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Fuzz(func(t *testing.T, text []byte) {
		people, _ := parse(text)
		for _, p := range people {
			s := p.Stroke(50, rand.New(rand.NewPCG(1, 1)))
			if at := s.At(s.Seconds() / 2); s.Seconds() <= 0 || cmplx.IsNaN(at) || cmplx.IsInf(at) {
				t.Errorf("%+v is at %v", s, at)
			}
		}
	})
}

func TestTheAimChangesOnlyWithAFrameAndTheHandWinsFights(t *testing.T) {
	const fps, seconds = 20, 90
	m, err := match.Load("arena", rules.Deathmatch, 1)
	if err != nil {
		t.Fatal(err)
	}
	w, atlas := rules.NewWorld(m.Setup), bot.NewAtlas(m.Setup)
	var (
		frame          rules.Frame
		pilots         []*Pilot
		changes, kills int
	)
	for id := range rules.PlayerID(4) {
		pilots = append(pilots, Player{Person: Modelled(uint64(id)), FPS: fps}.Take(bot.New(atlas, id, bot.Normal, 1), id, 1))
		frame.Commands = append(frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(id%2)})
	}
	for range seconds * rules.Second {
		before := frame.Inputs[0].Aim
		for i, p := range pilots {
			frame.Inputs[i] = p.Input(w)
		}
		if frame.Inputs[0].Aim != before {
			changes++
		}
		for _, e := range rules.Step(w, &frame) {
			if e.Kind == rules.Kill {
				kills++
			}
		}
		frame.Commands = nil
	}
	if rate := float64(changes) / seconds; rate > fps || rate < fps/4 || kills < 4 || math.IsNaN(real(pilots[0].arm.cursor)) {
		t.Errorf("the aim changed %.1f times a second, and there were %d kills", rate, kills)
	}
}
