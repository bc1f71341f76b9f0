package arena

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func flatMap(width, height int, objects ...Object) *Map {
	field, err := terrain.New(width, height)
	if err != nil {
		panic(err)
	}
	return &Map{Terrain: field, Objects: objects}
}

// sampler is the map in the golden file. It has every kind and ground, and a chunk in every mode.
func sampler() *Map {
	m := flatMap(6*terrain.ChunkSide+6, 8)
	m.Name = "Sampler ñ 地図"
	r := fixed.Rand(1)
	for y := range m.Terrain.Height() {
		for x := range m.Terrain.Width() {
			noise := r.Between(0, 1)
			heights := []int32{noise * 200, noise * 60000, noise * 9e6, noise*2e9 - 1e9, noise*99 + int32(x/4%2)*5000, int32(x*x/9 - y*x/5), -70}
			m.Terrain.Set(x, y, terrain.Centimetres(heights[x/terrain.ChunkSide]))
			m.Terrain.SetGround(x, y, terrain.Ground((x+y)/9%7))
		}
	}
	for kind := range Extraction + 1 {
		o := NewObject(kind, at(float64(kind)*17.25, float64(kind%8)))
		o.Team, o.Angle, o.Colour = Team(kind%3), fixed.Degrees(int(kind)*20), [3]uint8{uint8(kind), 128, 255}
		m.Objects = append(m.Objects, o)
	}
	return m
}

func encoded(t testing.TB, m *Map) []byte {
	t.Helper()
	file, err := Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func requireSame(t *testing.T, file []byte, want *Map) {
	t.Helper()
	got, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if !got.Equal(want) {
		t.Error("the map changed")
	}
}

func TestMapRoundTrips(t *testing.T) {
	for _, m := range []*Map{sampler(), flatMap(1, 1), flatMap(terrain.MaxSide, 1)} {
		requireSame(t, encoded(t, m), m)
	}
}

func TestGoldenFileOfVersion1StillLoads(t *testing.T) {
	file, err := os.ReadFile("testdata/v1.hsmap")
	if err != nil {
		t.Fatal(err)
	}
	requireSame(t, file, sampler())
}

func TestEveryCutIsTruncated(t *testing.T) {
	file := encoded(t, sampler())
	for n := range file {
		if _, err := Decode(file[:n]); !errors.Is(err, ErrTruncated) {
			t.Fatalf("cut at %d: %v", n, err)
		}
	}
}

func TestEveryFlippedByteIsNamed(t *testing.T) {
	file := encoded(t, sampler())
	for i := range file {
		want := ErrCorrupt
		if i < len(magic) {
			want = ErrForeign
		} else if i < len(magic)+2 {
			want = ErrNewer
		}
		file[i] ^= 0x10
		if _, err := Decode(file); !errors.Is(err, want) {
			t.Fatalf("byte %d: got %v, want %v", i, err, want)
		}
		file[i] ^= 0x10
	}
}

// resealed returns a file with a changed header and checksums to match.
func resealed(t testing.TB, file []byte, change func(*Header)) []byte {
	t.Helper()
	h, err := DecodeHeader(file)
	if err != nil {
		t.Fatal(err)
	}
	change(&h)
	return seal(h, file[headerBytes:len(file)-checksumBytes])
}

func TestAHeaderThatLiesCostsLittleMemory(t *testing.T) {
	file := encoded(t, sampler())
	for name, c := range map[string]struct {
		change func(*Header)
		want   error
	}{
		"too wide":         {func(h *Header) { h.Width = terrain.MaxSide + 1 }, ErrOversized},
		"too many objects": {func(h *Header) { h.Objects = MaxObjects + 1 }, ErrOversized},
		"too long":         {func(h *Header) { h.HeightBytes = 1<<32 - 1 }, ErrOversized},
		"newer":            {func(h *Header) { h.Version = Version + 1 }, ErrNewer},
		"empty":            {func(h *Header) { h.Height = 0 }, ErrCorrupt},
		"absent objects":   {func(h *Header) { h.Objects = MaxObjects }, ErrCorrupt},
		"surplus objects":  {func(h *Header) { h.Objects-- }, ErrCorrupt},
		"absent terrain":   {func(h *Header) { h.Height++ }, ErrCorrupt},
	} {
		lying := resealed(t, file, c.change)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(lying)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, c.want) || spent > 1<<20 {
			t.Errorf("%s: allocated %d bytes and got %v, want %v", name, spent, err, c.want)
		}
	}
}

func TestMapsBeyondTheLimitsAreNeitherWrittenNorRead(t *testing.T) {
	block := Object{Kind: Building, Pos: at(1, 1), Size: at(256, 256)}
	for want, change := range map[string]func(*Map){
		"name has 300 bytes": func(m *Map) { m.Name = strings.Repeat("x", 300) },
		"printable":          func(m *Map) { m.Name = "a\x1b[2J\xff" },
		"no such kind":       func(m *Map) { m.Objects[0].Kind = KindCount },
		"no time of day 3":   func(m *Map) { m.Time = TimeCount },
		"can't show image":   func(m *Map) { m.Objects[0] = NewObject(Picture, at(1, 1)) },
		"no team 3":          func(m *Map) { m.Objects[0].Team = 3 },
		"outside the map":    func(m *Map) { m.Objects[0].Pos.X = -1 },
		"can't measure":      func(m *Map) { m.Objects[0].Size.Y = 0 },
		"200001 fixed":       func(m *Map) { m.Objects = slices.Repeat(m.Objects, MaxFixed+1) },
		"square metres":      func(m *Map) { m.Objects = slices.Repeat([]Object{block}, 600) },
	} {
		m := flatMap(8, 8, NewObject(Wall, at(4, 4)))
		change(m)
		if _, err := Encode(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Encode: got %v, want %q", err, want)
		}
		if _, err := Decode(encodeUnchecked(m)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode: got %v, want %q", err, want)
		}
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.hsmap")
	if err := Save(path, sampler()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		size int64
		want error
	}{{1 << 20, ErrCorrupt}, {MaxFileBytes + 1, ErrOversized}, {100, ErrTruncated}, {0, ErrTruncated}} {
		if err := os.Truncate(path, c.size); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Load(path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%d bytes: got %v, want %v", c.size, err, c.want)
		}
	}
}

// FuzzDecode also repairs the checksums, or nothing behind them would be tried.
func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, sampler()))
	f.Add(encoded(f, furnished()))
	f.Add(encoded(f, flatMap(3, 3, NewObject(Boulder, at(1, 1)))))
	f.Fuzz(func(t *testing.T, file []byte) {
		h, err := DecodeHeader(file)
		if len(file) >= headerBytes+checksumBytes && int(h.Width)*int(h.Height) < 1<<16 && !errors.Is(err, ErrForeign) {
			file = seal(h, file[headerBytes:len(file)-checksumBytes])
		}
		m, err := Decode(file)
		if err != nil {
			if !slices.ContainsFunc([]error{ErrForeign, ErrTruncated, ErrCorrupt, ErrOversized, ErrNewer}, func(class error) bool { return errors.Is(err, class) }) {
				t.Fatalf("an error of no class: %v", err)
			}
			return
		}
		sceneOf(t, m)
		Check(m)
		requireSame(t, encoded(t, m), m)
	})
}
