package savegame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/rules"
	"hypersomnia/game/internal/scenes"
)

var update = flag.Bool("update", false, "write the golden saved game, before its format is released")

const goldenPath = "testdata/v1" + extension

func midMatch(t testing.TB) *Game {
	t.Helper()
	w := rules.NewWorld(scenes.Skirmish(rules.Raid, rules.DefaultTuning()))
	scenes.Record(w, 10*rules.Second)
	mapFile, err := arena.Encode(w.Setup.Map)
	if err != nil {
		t.Fatal(err)
	}
	return &Game{World: w, MapFile: mapFile, Player: 3, Skill: 2}
}

func save(t testing.TB, f Folder, g *Game) (path string, data []byte) {
	t.Helper()
	path, err := f.Save(g, time.Unix(0, 0))
	if err == nil {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func TestResumesToTheSameHashAndPlaysOnAlike(t *testing.T) {
	f, saved := Folder(t.TempDir()), midMatch(t)
	path, data := save(t, f, saved)
	resumed, err := f.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if resumed.World.Hash() != saved.World.Hash() || resumed.Player != 3 || resumed.Skill != 2 || len(data) > 8<<10 {
		t.Fatalf("%d bytes resumed as %+v", len(data), resumed)
	}
	for _, frame := range scenes.Record(saved.World, 2*rules.Second) {
		rules.Step(resumed.World, &frame)
	}
	if !resumed.World.Equal(saved.World.Cosmos) {
		t.Fatal("the resumed match played on differently")
	}
	if entries, err := f.List(); err != nil || len(entries) != 1 || entries[0].Tick != 10*rules.Second || entries[0].Mode != rules.Raid {
		t.Fatalf("listed %+v, %v", entries, err)
	}
}

func TestVersionOneStaysReadable(t *testing.T) {
	if *update {
		path, _ := save(t, "testdata", midMatch(t))
		if err := os.Rename(path, goldenPath); err != nil {
			t.Fatal(err)
		}
	}
	// Loading checks the state against the hash in the file.
	g, err := Folder("testdata").Load(goldenPath)
	if err != nil || g.World.Tick() != 10*rules.Second || g.Player != 3 {
		t.Fatalf("loaded %+v, %v", g, err)
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	f, g := Folder(t.TempDir()), midMatch(t)
	path, whole := save(t, f, g)
	changed := func(at int) []byte {
		data := bytes.Clone(whole)
		data[at] ^= 2
		return data
	}
	for i, c := range []struct {
		data []byte
		want error
	}{
		{g.MapFile, ErrForeign}, {changed(len(magic)), ErrNewer}, {nil, ErrTruncated}, {whole[:40], ErrTruncated},
		{whole[:len(whole)-1], ErrTruncated}, {changed(len(whole) / 2), ErrCorrupt}, {append(bytes.Clone(whole), 0), ErrCorrupt},
	} {
		if err := os.WriteFile(path, c.data, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := f.Load(path); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}

	save(t, f, g)
	maps, _ := filepath.Glob(filepath.Join(string(f), "maps", "*"))
	if err := os.WriteFile(maps[0], g.MapFile[1:], 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := f.Load(path); !errors.Is(err, ErrCorrupt) {
		t.Errorf("with a changed map, got %v", err)
	}
}

func FuzzRestore(f *testing.F) {
	g := midMatch(f)
	_, whole := save(f, Folder(f.TempDir()), g)
	f.Add(whole[:len(whole)-checksumBytes])
	f.Fuzz(func(t *testing.T, body []byte) {
		saved, err := parse(binary.LittleEndian.AppendUint32(bytes.Clone(body), crc32.ChecksumIEEE(body)))
		if err != nil {
			return
		}
		if restored, err := saved.restore(g.MapFile); err == nil && restored.World.Hash() != saved.Hash {
			t.Fatal("restored to another hash")
		}
	})
}
