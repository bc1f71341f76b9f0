package ui_test

import (
	"testing"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/uitest"
)

func TestASliderTakesATypedValue(t *testing.T) {
	span := ui.Range{Min: 0.1, Max: 1, Most: 2, Step: 0.05, Format: "%.0f%%", Shown: 100}
	for _, c := range []struct {
		text string
		key  input.Key
		want float64
	}{
		{"37", "Enter", 0.37}, {" 12,5 %", "Enter", 0.125}, {"150", "Enter", 1.5}, {"900", "Enter", 2}, {"-4", "Enter", 0.1},
		{"NaN", "Enter", 0.5}, {"37", "Escape", 0.5},
	} {
		u, value := ui.New(uitest.Ruler{}), 0.5
		for _, in := range []input.State{
			{X: 590, Y: 10, Hit: []input.Key{input.MouseLeft}, Down: []input.Key{input.MouseLeft}}, {X: 590, Y: 10},
			{Text: []rune(c.text)}, {Hit: []input.Key{c.key}}, {Text: []rune("1")}, {},
		} {
			u.Begin(&in, 1280, 720)
			u.Slider(ui.Rect{W: 600, H: 30}, "Strength", &value, span)
			u.End()
		}
		if value != c.want || u.Typing() {
			t.Errorf("%q and %s gave %v, want %v", c.text, c.key, value, c.want)
		}
	}
}
