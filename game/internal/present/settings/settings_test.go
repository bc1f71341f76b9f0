package settings

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"hypersomnia/game/internal/sim/rules"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func (s *Settings) encode() []byte {
	data, err := toml.Marshal(s)
	if err != nil {
		panic(err)
	}
	return data
}

func customised() Settings {
	s := Defaults()
	s.Name, s.Volume, s.Favourites = "Zoë", 0.35, []string{"localhost:27416"}
	s.Display.Scale, s.Display.ColourBlind, s.Keys.Dash = 1.25, true, Keys{"MouseBack"}
	return s
}

func TestVersionOneStaysReadable(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	want := customised()
	want.Keys.Grenade, want.Keys.Steady = Keys{"G", "MouseRight", "PadRB"}, Keys{"C", "PadLS"}
	want.Keys.Swap, want.Keys.Next = Keys{"Q", "WheelDown", "PadY"}, Keys{"PadB"}
	for _, text := range []string{string(golden), "\uFEFF" + strings.ReplaceAll(string(golden), "\n", "\r\n\r\n\t")} {
		if s := Open(fileWith(t, text)); s.Broken != nil || !reflect.DeepEqual(s.Settings, want) {
			t.Errorf("read %+v, %v", s.Settings, s.Broken)
		}
	}
}

func TestVersionTwoStaysReadable(t *testing.T) {
	want := customised()
	want.Lists, want.Match.Announce = []string{"http://localhost:27400"}, Listed
	for _, address := range []string{"a", "b", "a"} {
		want.NoteVisit(address)
	}
	if s := Open("testdata/v2.toml"); s.Broken != nil || !reflect.DeepEqual(s.Settings, want) {
		t.Errorf("read %+v, %v", s.Settings, s.Broken)
	}
}

func TestNewActionsTakeNoKeyThatAFileHasBound(t *testing.T) {
	path := fileWith(t, "version = 1\n[keys]\nreload = ['b', '1']\ndrop = []\n")
	for range 2 {
		s := Open(path)
		k := s.Keys
		got := []Keys{k.Reload, k.Armoury, k.Primary, k.Sidearm, k.Drop, k.Grenade, k.Steady}
		want := []Keys{{"B", "Digit1"}, {"PadRS"}, {}, {"Digit2"}, {}, {"G", "MouseRight", "PadRB"}, {"C", "PadLS"}}
		if s.Broken != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("read %v, %v", got, s.Broken)
		}
		s.Volume /= 2
		if err := s.Save(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLoadoutIsReadInAnyCaseAndLaidOverTheDefault(t *testing.T) {
	s := Open(fileWith(t, "[loadout]\nmain_gun = 'Sniper Rifle'"))
	s.Loadout.Choose(rules.Smoke)
	got := s.Loadout.Over(rules.Loadout{Primary: rules.Rifle, Sidearm: rules.Pistol, Grenade: rules.Blast})
	if s.Broken != nil || got != (rules.Loadout{Primary: rules.Sniper, Sidearm: rules.Pistol, Grenade: rules.Smoke}) {
		t.Fatalf("got %v, %v", got, s.Broken)
	}
}

func TestOnlyTheLatestVisitsAreKept(t *testing.T) {
	s := Defaults()
	for i := range MaxRecent + 1 {
		s.NoteVisit(string(rune('a' + i)))
	}
	if s.check() != nil || len(s.Recent) != MaxRecent || slices.Contains(s.Recent, "a") {
		t.Errorf("kept %q", s.Recent)
	}
}

func TestKeywordsAreReadInAnyCase(t *testing.T) {
	s := Open(fileWith(t, "[match]\nmap = 'Island'\nmode = 'RAID'\nskill = 'Hard'"))
	if m := s.Match; s.Broken != nil || m.Map != "island" || m.Mode != "raid" || m.Skill != "hard" {
		t.Errorf("read %+v, %v", m, s.Broken)
	}
}

func TestSettingsPersist(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.toml")
	s := Open(path)
	s.Settings = customised()
	s.Keys.Reload = Keys{}
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	if again := Open(path); again.Broken != nil || !slices.Equal(again.encode(), s.encode()) {
		t.Fatalf("read back %+v, %v", again.Settings, again.Broken)
	}
}

func TestBrokenFileIsReportedByLineAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"name = 'A'\nvolume = \n":                  ":2: ",
		"name = 'A'\n\nvolme = 1\n":                `:3: unknown key "volme"; did you mean "volume"?`,
		"# ui_scale = 1\n[display]\nui_scale = 9":  ":3: ui_scale is 9, but must be from 0.75 to 1.5",
		"[match]\nmode = 'rade'":                   `:2: mode is wrong: there is no mode "rade"`,
		"[display]\nrender_scale = 75":             ":2: render_scale is 75, but must be from 0.5 to 1, or 0",
		"[display]\nlighting = 'ultra'":            `:2: lighting is "ultra"`,
		"[loadout]\nmain_gun = 'knife'":            `:2: main_gun is "knife", but must be "rifle", `,
		"[crosshair]\nshape = 'star'":              `:2: shape is "star"`,
		"volume = nan":                             ":1: volume is NaN",
		"[keys]\nup = ['W']\nfire = ['Trigger']\n": `:3: fire is wrong: no key is called "Trigger"`,
		"\nversion = 3\nfancy = true\n":            ":2: version 3 is newer",
	} {
		path := fileWith(t, text)
		s := Open(path)
		if s.Broken == nil || !strings.Contains(s.Broken.Error(), path+want) || !reflect.DeepEqual(s.Settings, Defaults()) {
			t.Errorf("%q: got %v, want %q and the defaults", text, s.Broken, want)
		}
		s.Volume = 0
		err := s.Save()
		if after, _ := os.ReadFile(path); err == nil || string(after) != text {
			t.Errorf("%q: saving gave %v and left %q", text, err, after)
		}
	}
}

func TestFileThatBreaksWhilePlayingIsLeftAlone(t *testing.T) {
	path := fileWith(t, "")
	s := Open(path)
	if err := os.WriteFile(path, []byte("name = "), 0o644); err != nil {
		t.Fatal(err)
	}
	s.Volume = 0
	if err := s.Save(); err == nil {
		t.Fatal("a half-edited file was replaced")
	}
}

func TestTwoGamesKeepEachOthersChanges(t *testing.T) {
	path := fileWith(t, "")
	first, second := Open(path), Open(path)
	first.Keys.Rebind(&first.Keys.Reload, "R", "K")
	second.Volume = 0.1
	err := errors.Join(first.Save(), second.Save())
	first.Display.Resize(800, 100)
	if err := errors.Join(err, first.Save()); err != nil {
		t.Fatal(err)
	}
	if s := Open(path); s.Keys.Reload[0] != "K" || s.Volume != 0.1 || s.Display.Width != 800 || s.Display.Height != MinHeight {
		t.Errorf("read back %+v, %v", s.Settings, s.Broken)
	}
}

func TestSetByName(t *testing.T) {
	s := Defaults()
	for name, text := range map[string]string{
		"name": "Zoë", "volume": "0.35", "favourites": "localhost:27416",
		"display.ui_scale": "1.25", "display.colour_blind": "on", "keys.dash": "mouseback",
	} {
		if err := s.Set(name, text); err != nil {
			t.Error(err)
		}
	}
	for name, text := range map[string]string{"volume": "2", "volme": "1", "keys.up": "W Nope", "match.bots": "many", "version": "1"} {
		if s.Set(name, text) == nil {
			t.Errorf("%s took %q", name, text)
		}
	}
	if !reflect.DeepEqual(s, customised()) {
		t.Fatalf("got %+v", s)
	}
}

func TestRebindingTakesTheKeyFromItsOldAction(t *testing.T) {
	b := DefaultBindings()
	from := b.Rebind(&b.Use, "E", "R")
	if from != "Reload" || b.Use.Nth(0, false) != "R" || b.Reload.Nth(0, false) != "" || b.Reload.Nth(0, true) != "PadX" {
		t.Fatalf("taken from %q; use is %v and reload %v", from, b.Use, b.Reload)
	}
}

func FuzzDecode(f *testing.F) {
	s := customised()
	f.Add(s.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _ := decode("fuzz", data)
		if _, err := decode("again", s.encode()); err != nil {
			t.Fatal(err)
		}
	})
}
