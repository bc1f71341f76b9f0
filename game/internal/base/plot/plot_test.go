package plot

import (
	"math"
	"strings"
	"testing"
)

func TestAnAxisEndsAtARoundNumber(t *testing.T) {
	for most, want := range map[float64]string{0: "0 0.5 1", 0.27: "0 0.1 0.2 0.3", 8: "0 2 4 6 8", 830: "0 500 1000"} {
		var got []string
		for _, m := range UpTo(most, 4).Marks {
			got = append(got, m.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("up to %v: %v, want %s", most, got, want)
		}
	}
}

func TestALineBreaksAtAGapAndStaysInside(t *testing.T) {
	svg := string(Plot{
		Title: `"><script>`, Width: 164, Height: 130, X: Axis{To: 4, Marks: []Mark{{0, "<script>"}}}, Y: Axis{To: 10},
		Series: []Series{{Points: []Point{{0, 0}, {1, 5}, {2, math.NaN()}, {4, 99}}}},
	}.SVG())
	if !strings.Contains(svg, `d="M44.0 108.0h0L69.0 58.0M144.0 8.0h0"`) || strings.Contains(svg, "<script") {
		t.Error(svg)
	}
}
