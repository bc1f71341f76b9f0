package hostconfig

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/hosting/vote"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/internal/property"
	"hypersomnia/netproto/secure"
)

func write(t testing.TB, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTemplateShowsEveryKeyWithItsDefault(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	path, err := DefaultFile()
	if err != nil {
		t.Fatal(err)
	}
	got, err := Load(path)
	if got.Dir = ""; err != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Config]()) {
		if key := field.Tag.Get("toml"); key != "-" && !field.Anonymous && !strings.Contains(template, "\n"+key+" = ") {
			t.Errorf("the template lacks %s", key)
		}
	}
}

func TestGoldenFile(t *testing.T) {
	c, err := Load("testdata/server-v1.toml")
	want := []Stage{{"town", rules.Raid}, {`C:\maps\dock.map`, rules.Deathmatch}}
	if err != nil || !slices.Equal(c.Stages(), want) || c.Password != "open sesame" || c.Admins[0][0] != 0xab || c.IdleKick.Seconds() != 90 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestEveryKeyOfTheSecondGoldenFileIsRead(t *testing.T) {
	const path = "testdata/server-v2.toml"
	c, err := Load(path)
	stored, readErr := os.ReadFile(path)
	again, writeErr := toml.Marshal(c)
	var want, got map[string]any
	if err := errors.Join(err, readErr, writeErr, toml.Unmarshal(stored, &want), toml.Unmarshal(again, &got)); err != nil {
		t.Fatal(err)
	}
	for key, value := range want {
		if !reflect.DeepEqual(got[key], value) {
			t.Errorf("%s is %v, want %v", key, got[key], value)
		}
	}
}

func TestMistakesAreNamedByLine(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "blank", "\r\n")
	for text, want := range map[string]string{
		"max_player = 4":            `:3: unknown key "max_player"; did you mean "max_players"?`,
		"max_players = 65":          ":3: max_players: 65 is not between 1 and 64",
		"bots = 'many'":             ":3: bots",
		"idle_kick = 300":           `:3: idle_kick: "300" is not a duration`,
		"rotation = ['town:rade']":  `:3: rotation: there is no mode "rade"`,
		"rotation = ['']":           ":3: rotation",
		"admins = ['abc']":          "not a fingerprint",
		"mode = 'ctf'":              `:3: mode: there is no mode "ctf"`,
		"rotation = []":             ":3: rotation",
		"listen = 'example.org'":    ":3: listen",
		"metrics = '9415'":          ":3: metrics",
		"password_file = 'blank'":   "holds no password",
		"password_file = 'none'":    ":3: password_file",
		"version = 3\nnovel = 1":    "version 3 is newer",
		"votes = ['ban']":           `:3: votes: "ban" is none of`,
		"reserved_slots = 65":       ":3: reserved_slots",
		"round_time = '7h'":         ":3: round_time",
		"score_limit = -1":          ":3: score_limit",
		"team_kill_limit = 1":       ":3: team_kill_limit",
		"moderator = []":            `did you mean "moderators"`,
		`motd = "1\n2\n3\n4\n5\n6"`: ":3: motd",
		"web = '8080'":              ":3: web: want an IPv4 address",
		"web_url = 'example.org'":   ":3: web_url",
		"web_proxies = ['nginx']":   ":3: web_proxies",
		"public_address = 'a:b:c'":  ":3: public_address",
	} {
		if _, err := Load(write(t, dir, "s.toml", "\ufeff# mine\r\n\r\n\t"+text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestNameIsCleanedNotRefused(t *testing.T) {
	if c, err := Load(write(t, t.TempDir(), "s.toml", "name = ' Zoe\u0308  club'")); err != nil || c.Title() != "Zoë club" {
		t.Errorf("got %q, %v", c.Title(), err)
	}
}

func TestPasswordFileSurvivesAnyEditor(t *testing.T) {
	for _, text := range []string{"a b", "a b\n", "\ufeffa b\r\n", "\n a b \r\nnote\n", "a b\rnote", "\xff\xfea\x00 \x00b\x00\r\x00\n\x00"} {
		if got, err := ReadPassword(write(t, t.TempDir(), "p", text)); got != "a b" {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(template)
	f.Fuzz(func(t *testing.T, text string) {
		c := Default()
		if userfiles.DecodeTOML("s.toml", []byte(text), &c) == nil && c.Check() == nil && len(c.Stages()) == 0 {
			t.Fatal("a config with nothing to play passed")
		}
	})
}

func TestChoicesAreReadInAnyLetterCase(t *testing.T) {
	c, err := Load(write(t, t.TempDir(), "s.toml", "mode = 'RAID'\nbot_skill = ' Hard'\nsync = 'State'\nidle_kick = '5M'\nrotation = ['Town:Deathmatch', 'ISLAND', 'Dock.hsmap']"))
	want := []Stage{{"town", rules.Deathmatch}, {"island", rules.Raid}, {"Dock.hsmap", rules.Raid}}
	if err != nil || !slices.Equal(c.Stages(), want) || c.BotSkill != "hard" || c.Sync != "state" || c.IdleKick.Minutes() != 5 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestWhateverSettingsAreWrittenAreReadBack(t *testing.T) {
	dir := t.TempDir()
	property.Check(t, func(rt *rapid.T) {
		c := Default()
		c.Dir, c.Name = dir, "x"+rapid.StringN(0, -1, 63).Draw(rt, "name")
		c.MaxPlayers, c.BotsFill = rapid.IntRange(1, rules.MaxPlayers).Draw(rt, "players"), rapid.Bool().Draw(rt, "fill")
		c.Admins = []secure.Fingerprint{{rapid.Byte().Draw(rt, "admin")}}
		c.Rotation = []string{"town:raid", "x" + rapid.String().Draw(rt, "map")}
		c.IdleKick.Duration = time.Duration(rapid.Int64Min(int64(time.Second)).Draw(rt, "idle"))
		text, err := toml.Marshal(c)
		if err != nil {
			rt.Fatal(err)
		}
		if got, err := Load(write(t, dir, "s.toml", string(text))); err != nil || !reflect.DeepEqual(got, c) {
			rt.Fatalf("%s\nwas read as %+v, %v", text, got, err)
		}
	})
}

func TestAFileOfTheFirstReleaseMeansWhatItDid(t *testing.T) {
	c, err := Load("testdata/server-v1.toml")
	if stranger := (secure.Fingerprint{7}); err != nil || !c.Allows(stranger) || c.Staff(stranger) || c.ReservedSlots != 0 || c.Limits != (Limits{}) || c.Greeting() != nil {
		t.Errorf("got %+v, %v", c, err)
	}
	// With no rounds, only an admin changed the map.
	for text, want := range map[string]bool{"": true, "rounds_per_map = 0": false, "rounds_per_map = 0\nvotes = ['Map']": true, "votes = []": false} {
		if c, err := Load(write(t, t.TempDir(), "s.toml", text)); err != nil || c.VotesOn(vote.Map) != want {
			t.Errorf("%q: the votes are %q, %v", text, c.Votes, err)
		}
	}
}
