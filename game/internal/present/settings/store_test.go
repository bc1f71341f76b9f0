package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles/userfilestest"
	"hypersomnia/internal/property"
)

func TestSavingKeepsComments(t *testing.T) {
	path := fileWith(t, "# My settings\r\n\r\nvolume = 0.5 # for the night\r\n[display]\r\n# The laptop's\r\n# own size\r\nWidth = 800\r\n")
	for _, volume := range []float64{0.25, 0.125} {
		s := Open(path)
		if s.Volume, s.Display.Height = volume, 600; s.Save() != nil || Open(path).Volume != volume {
			t.Fatalf("%v was not saved", volume)
		}
	}
	text, _ := os.ReadFile(path)
	for _, want := range []string{"# My settings\r\n", "volume = 0.125 # for the night\r\n", "# The laptop's\r\n# own size\r\nwidth = 800\r\nheight = 600"} {
		if strings.Count(string(text), want) != 1 {
			t.Errorf("%q is not once in:\n%s", want, text)
		}
	}
}

func TestWhateverIsSavedReadsBack(t *testing.T) {
	values := rapid.OneOf(userfilestest.Text(), rapid.SampledFrom([]string{"0", "1", "-0", "0.75", "1e-320", "700", "nan", "on", "raid", "W padx", ""}))
	path := filepath.Join(t.TempDir(), "settings.toml")
	property.Check(t, func(t *rapid.T) {
		_ = os.Remove(path)
		s := Open(path)
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(append(s.Names(), "name", "party", "favourites")), 1, 8).Draw(t, "names") {
			_ = s.Set(name, values.Draw(t, name)) // most are refused
		}
		if err := s.Save(); err != nil {
			t.Fatal(err)
		}
		if again := Open(path); again.Broken != nil || !reflect.DeepEqual(again.snapshot(), s.snapshot()) {
			t.Fatalf("read %+v, %v; want %+v", again.Settings, again.Broken, s.Settings)
		}
	})
}
