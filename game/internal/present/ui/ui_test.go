package ui_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/uitest"
)

type form struct {
	on             bool
	volume         float64
	choice, starts int
	name, password string
	asking         bool
	answer         int
}

func (f *form) show(u *ui.UI, _ *input.State) {
	body := u.Panel(u.Bounds().Centred(500, 400), "Form")
	u.Toggle(body.Row(), "Toggle", &f.on)
	u.Slider(body.Row(), "Volume", &f.volume, ui.Percent(0, 1))
	u.Choice(body.Row(), "Choice", &f.choice, "a", "b", "c")
	u.Field(body.Row(), "Name", &f.name, ui.Field{Max: 8})
	u.Field(body.Row(), "Password", &f.password, ui.Field{Password: true})
	if u.Button(body.Row(), "Start") {
		f.starts++
	}
	if f.asking {
		f.answer = u.Dialog(ui.Dialog{Title: "Sure?", Buttons: []string{"Yes", "No"}})
		f.asking = f.answer < 0
	}
}

func TestKeyboardAndGamepadWorkEveryWidget(t *testing.T) {
	for _, keys := range [][4]input.Key{
		{"Enter", "ArrowDown", "ArrowLeft", "ArrowRight"},
		{input.PadA, input.PadDown, input.PadLeft, input.PadRight},
	} {
		var f form
		confirm, down, left, right := keys[0], keys[1], keys[2], keys[3]
		uitest.New(f.show).Press(confirm, down, right, right, right, down, left, down, down, down, confirm, down, confirm)
		if want := (form{volume: 0.15, choice: 2, starts: 1}); f != want {
			t.Errorf("with %v got %+v, want %+v", keys, f, want)
		}
	}
}

func TestClickShorterThanAFrameCounts(t *testing.T) {
	var f form
	d := uitest.New(f.show)
	d.Click("Toggle")
	d.Click("Start")
	if !f.on || f.starts != 1 {
		t.Fatalf("got %+v", f)
	}
}

func TestFieldEditsWholeLettersWithinItsLimit(t *testing.T) {
	var f form
	d := uitest.New(f.show)
	d.Click("Name")
	d.Type("aж\x00bжжжж")
	d.Press("Home", "ArrowRight", "Delete", "End", "Backspace")
	if f.name != "abж" {
		t.Fatalf("got %q", f.name)
	}
}

func TestGamepadTypesOnTheScreenKeyboard(t *testing.T) {
	var f form
	d := uitest.New(f.show)
	d.Click("Name")
	d.Press(input.PadA, input.PadDown, input.PadA, input.PadRight, input.PadA, input.PadB)
	if f.name != "qw" || !d.Click("Start") {
		t.Fatalf("typed %q, and the widgets are %v", f.name, d.Widgets())
	}
}

func TestDialogAloneCanBeOperated(t *testing.T) {
	var f form
	d := uitest.New(f.show)
	start := d.Widgets()[5].Rect.Centre()
	f.asking = true
	d.Frame(input.State{})
	d.ClickAt(start)
	d.Press("Escape")
	if f.starts != 0 || f.asking || f.answer != 1 {
		t.Fatalf("got %+v", f)
	}
}

func TestDialogPutsItsWayOutAtTheLeft(t *testing.T) {
	for wary, want := range map[bool]int{false: 0, true: 2} {
		answer := -1
		d := uitest.New(func(u *ui.UI, _ *input.State) {
			answer = max(answer, u.Dialog(ui.Dialog{Buttons: []string{"Save", "Discard", "Cancel"}, Wary: wary}))
		})
		x := map[string]float32{}
		for _, w := range d.Widgets() {
			x[w.Label] = w.Rect.X
		}
		if d.Press("Enter"); answer != want || x["Cancel"] >= x["Discard"] || x["Discard"] >= x["Save"] {
			t.Errorf("with Wary %v, Enter chose %d among %v", wary, answer, x)
		}
	}
}

func TestEncodingIsTheSameWhateverThePassword(t *testing.T) {
	encoded := func(password string) []byte {
		var f form
		d := uitest.New(f.show)
		d.Click("Password")
		d.Type(password)
		if f.password != password || strings.Contains(uitest.Text(d.Drawn()), password) {
			t.Fatalf("the field holds %q and shows %q", f.password, uitest.Text(d.Drawn()))
		}
		return d.Drawn().Append(nil)
	}
	if !bytes.Equal(encoded("hunter2"), encoded(strings.Repeat("correct horse ", 9))) {
		t.Fatal("the encoding depends on the password")
	}
}

func TestFocusScrollsIntoView(t *testing.T) {
	area := ui.Rect{W: 300, H: 200}
	d := uitest.New(func(u *ui.UI, _ *input.State) {
		u.Scroll(area, "rows", func(rows *ui.Rect) {
			for i := range 30 {
				u.Button(rows.Row(), fmt.Sprint(i))
			}
		})
		u.Button(ui.Rect{Y: 210, W: 300, H: 30}, "Below")
	})
	d.Press(slices.Repeat([]input.Key{"ArrowDown"}, 20)...)
	if r := d.Widgets()[20].Rect; r.Intersect(area) != r {
		t.Fatalf("the focused row is at %+v", r)
	}
}

func TestLongListDrawsOnlyWhatIsInSight(t *testing.T) {
	selected, drawn := 90_000, map[int]bool{}
	d := uitest.New(func(u *ui.UI, _ *input.State) {
		u.List(ui.Rect{W: 300, H: 200}, "list", &selected, ui.Rows{Count: 100_000, Draw: func(i int, _ ui.Rect) { drawn[i] = true }})
	})
	d.Press("ArrowDown")
	if selected != 90_001 || !drawn[selected] || len(drawn) > 9 {
		t.Fatalf("selected %d and drew %v", selected, drawn)
	}
}

func TestWrapBreaksAtSpacesAndInsideLongWords(t *testing.T) {
	got := ui.NewCanvas(uitest.Ruler{}).Wrap("one two three\nжжжжжжжжжж", 64, ui.Style{})
	if want := []string{"one two", "three", "жжжжжжжж", "жж"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestAFieldCopiesAndCutsButNeverAPassword(t *testing.T) {
	f := form{name: "one two", password: "secret"}
	d := uitest.New(f.show)
	chord := func(modifier, key input.Key) string {
		d.Frame(input.State{Down: []input.Key{modifier}, Hit: []input.Key{key}})
		return d.Copied()
	}
	d.Click("Name")
	if copied := chord("ControlLeft", "C"); copied != "one two" || d.Copied() != "" {
		t.Errorf("with nothing selected, copied %q", copied)
	}
	chord("ShiftLeft", "ArrowLeft")
	chord("ShiftLeft", "ArrowLeft")
	if cut := chord("ControlLeft", "X"); cut != "wo" || f.name != "one t" {
		t.Errorf("cut %q, leaving %q", cut, f.name)
	}
	chord("ControlLeft", "A")
	if d.Type("new"); f.name != "new" {
		t.Errorf("typing over everything left %q", f.name)
	}
	d.Click("Password")
	if copied := chord("ControlLeft", "A") + chord("ControlLeft", "C") + chord("ControlLeft", "X"); copied != "" || f.password != "secret" {
		t.Errorf("copied %q from a password, leaving %q", copied, f.password)
	}
}

func TestASliderIgnoresWhereTheMouseWentAfterItsRelease(t *testing.T) {
	u, left := ui.New(uitest.Ruler{}), []input.Key{input.MouseLeft}
	var value float64
	frame := func(in input.State) float64 {
		u.Begin(&in, 1280, 720)
		u.Slider(ui.Rect{W: 600, H: 30}, "Volume", &value, ui.Percent(0, 1))
		u.End()
		return value
	}
	held := frame(input.State{X: 350, Y: 10, Hit: slices.Clone(left), Down: left})
	if released := frame(input.State{X: 500, Y: 10}); held == 0 || released != held {
		t.Errorf("let go at %v, it ended at %v", held, released)
	}
}
