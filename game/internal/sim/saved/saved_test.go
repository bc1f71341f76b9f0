package saved

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const golden = "testdata/version1" + Extension

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(w *rules.World, ticks int) {
	var frame rules.Frame
	for range ticks {
		fixtures.Script(w, &frame)
		rules.Step(w, &frame)
	}
}

func fight() *Game {
	file := must(arena.Encode(fixtures.Skirmish(rules.Raid, rules.DefaultTuning()).Map))
	tuning := rules.DefaultTuning()
	tuning.Round.WarmUp = 5
	setup := must(rules.NewSetup(must(arena.Decode(file)), rules.Raid, 7, tuning))
	g := &Game{Match: &match.Match{Setup: setup, MapFile: file}, World: rules.NewWorld(setup), Skill: bot.Hard}
	play(g.World, 300)
	return g
}

func TestASavedGameResumesToTheSameHashAndPlaysOnAlike(t *testing.T) {
	g, path := fight(), filepath.Join(t.TempDir(), "new", "game"+Extension)
	if err := Save(path, g); err != nil {
		t.Fatal(err)
	}
	resumed := must(Load(path))
	if resumed.World.Hash() != g.World.Hash() || resumed.Skill != g.Skill || resumed.World.Bots() != g.World.Bots() || resumed.Match.Setup.Tuning != g.Match.Setup.Tuning {
		t.Fatal("it resumed to another game")
	}
	play(g.World, 200)
	if play(resumed.World, 200); !resumed.World.Equal(g.World.Cosmos) {
		t.Error("it played on differently")
	}
}

func TestTheGoldenSavedGameStillLoads(t *testing.T) {
	g, err := Load(golden)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.TrimSpace(string(must(os.ReadFile(golden + ".hash"))))
	if got := strconv.FormatUint(g.World.Hash(), 16); got != want || g.World.Tick() != 300 || g.Match.Setup.Mode != rules.Raid || g.Skill != bot.Hard {
		t.Errorf("hash %s at tick %d, want %s at 300", got, g.World.Tick(), want)
	}
}

func resealed(file []byte) []byte {
	body := file[:max(len(file)-checksumBytes, 0)]
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestABadFileSaysWhatIsWrongWithIt(t *testing.T) {
	file := must(Encode(fight()))
	with := func(at int, value byte) []byte {
		changed := slices.Clone(file)
		changed[at] ^= value
		return changed
	}
	opening := binary.Size(header{})
	for i, c := range []struct {
		file []byte
		want error
	}{
		{nil, ErrTruncated}, {file[:12], ErrTruncated}, {file[:len(file)-1], ErrTruncated},
		{[]byte("PNG"), ErrForeign},
		{with(8, 2), ErrNewer}, {resealed(with(opening, 0x40)), ErrNewer},
		{with(opening-1, 0x7f), ErrOversized},
		{with(len(file)/2, 1), ErrCorrupt}, {append(slices.Clone(file), 0), ErrCorrupt}, {resealed(with(len(file)-40, 1)), ErrCorrupt},
	} {
		if _, err := Decode(bytes.NewReader(c.file)); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(must(Encode(fight())))
	f.Fuzz(func(t *testing.T, file []byte) {
		g, err := Decode(bytes.NewReader(resealed(file)))
		if err != nil {
			return
		}
		if rules.Step(g.World, &rules.Frame{}); g.World.Hash() != g.World.Rehash() {
			t.Error("the hash is stale")
		}
	})
}
