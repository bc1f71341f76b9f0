package editor_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/game/internal/sim/arena"
)

func writeEmblem(t *testing.T) string {
	const side = 32
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.Set(i%side, i/side, color.NRGBA{255, uint8(i % side * 8), uint8(i / side * 8), 255})
	}
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "emblem.png")
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func buildAndHost(t *testing.T, binary string) {
	home := t.TempDir()
	file := filepath.Join(home, "maps", "twins"+arena.Extension)
	g := windowtest.Start(t, windowtest.Options{Args: []string{"edit", file}, Home: home, Binary: binary})
	d := sit(t, g)
	d.Key("ctrl+s")
	blank := d.saved()

	d.Key("y", "9")
	d.drag(-120, -10, -10, 0)
	d.take("House")
	d.drag(-80, -70, -55, -45)
	d.take("Door")
	d.click(-74, -70)
	d.take("Spawn")
	d.click(-100, 20)
	d.take("Bomb site")
	d.click(-20, 60)
	d.take("Picture")
	d.Enter(writeEmblem(t))
	d.Wait("added an image")
	d.click(-70, 50)
	d.Shot("editor-twins")
	d.Key("ctrl+s")
	made := d.saved()
	mustBeTwins(t, made)

	const steps = 7
	d.Key(append(slices.Repeat([]string{"ctrl+z"}, steps), "ctrl+s")...)
	if m := d.saved(); !m.Equal(blank) {
		t.Fatalf("undoing everything left %v", titles(m))
	}
	d.Key(append(slices.Repeat([]string{"ctrl+y"}, steps), "ctrl+s")...)
	if m := d.saved(); !m.Equal(made) {
		t.Fatalf("redoing everything gave %v", titles(m))
	}
	d.Key("ctrl+o")
	d.Enter("twins")
	d.Wait("editing", "twins", fmt.Sprint("objects=", len(made.Objects)))
	d.Click("Leave")
	d.Exit()

	settings := "[display]\nwidth = 640\nheight = 360\nmax_fps = 10\n[match]\nbots = 2\nport = 0\nmode = 'bomb'\nmap = '" + file + "'\n"
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(settings), 0o644); err != nil {
		t.Fatal(err)
	}
	host := windowtest.Start(t, windowtest.Options{Home: home, Binary: binary})
	host.Click("Host")
	host.Click("Start")
	address := host.Wait("msg=listening").Value("address")
	visit(t, binary, "127.0.0.1"+address[strings.LastIndex(address, ":"):], made)
}

func mustBeTwins(t *testing.T, m *arena.Map) {
	t.Helper()
	counts := map[arena.Kind]int{}
	for _, o := range m.Objects {
		counts[o.Kind]++
		if !slices.ContainsFunc(m.Objects, func(twin arena.Object) bool {
			return twin.Kind == o.Kind && twin.Pos.Within(m.Size().Sub(o.Pos), fixed.Metre/10) && (o.Team == arena.NoTeam || twin.Team == o.Team.Opponent())
		}) {
			t.Errorf("the %s at %v has no twin", o.Title(), o.Pos)
		}
	}
	for kind, want := range map[arena.Kind]int{arena.Roof: 2, arena.Door: 4, arena.Spawn: 2, arena.BombSite: 2, arena.Picture: 2} {
		if counts[kind] != want {
			t.Errorf("%d of the kind %v, want %d", counts[kind], kind, want)
		}
	}
	if !covers(m.Terrain, terrain.Asphalt) || len(m.Images) != 1 {
		t.Fatalf("a road and an image should be in the map; it has %d images", len(m.Images))
	}
}

// visit plays on a server as somebody who has never seen its map.
func visit(t *testing.T, binary, address string, want *arena.Map) {
	home := t.TempDir()
	guest := exec.Command(binary, "connect", address, "--headless", "--duration", "3s", "--no-record", "--json")
	guest.Env = append(os.Environ(), userfiles.Variable+"="+home)
	out, err := guest.Output()
	var report struct {
		Tick    int `json:"confirmed_tick"`
		Inputs  int `json:"inputs"`
		Desyncs int `json:"desyncs"`
	}
	if err != nil || json.Unmarshal(out, &report) != nil || report.Tick == 0 || report.Inputs == 0 || report.Desyncs > 0 {
		t.Fatalf("the guest: %v: %s", err, out)
	}
	cached, _ := filepath.Glob(filepath.Join(home, "*", "*"+arena.Extension))
	if len(cached) != 1 {
		t.Fatalf("the guest has the maps %v", cached)
	}
	if m, _, err := arena.Load(cached[0]); err != nil || !m.Equal(want) {
		t.Errorf("the guest's map differs: %v", err)
	}
}
