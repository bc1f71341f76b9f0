package recording_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"hypersomnia/game/internal/record/recording"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
)

var short = sync.OnceValue(func() *Take { return Play(lab.Config{Clients: 1, Bots: 3, Ticks: 480}, nil) })

func scan(data []byte) (*recording.File, error) {
	return recording.Scan(bytes.NewReader(data), int64(len(data)), nil)
}

func TestAFlippedByteAnywhereIsDamage(t *testing.T) {
	data := slices.Clone(short().Lab)
	for at := range data {
		bit := byte(1) << (at % 8)
		data[at] ^= bit
		file, err := scan(data)
		if err == nil {
			err = file.Damage
		}
		if !errors.Is(err, recording.ErrDamaged) {
			t.Fatalf("byte %d of %d: got %v", at, len(data), err)
		}
		data[at] ^= bit
	}
}

func TestDroppedSwappedAndRepeatedChunksAreDamage(t *testing.T) {
	data := short().Lab
	at := Chunks(data)
	for i := range len(at) - 2 {
		head, this, next, rest := data[:at[i]], data[at[i]:at[i+1]], data[at[i+1]:at[i+2]], data[at[i+2]:]
		for name, changed := range map[string][]byte{
			"dropped":   slices.Concat(head, next, rest),
			"swapped":   slices.Concat(head, next, this, rest),
			"repeated":  slices.Concat(head, this, this, next, rest),
			"shortened": slices.Concat(head, this[:len(this)-1], next, rest),
		} {
			if file := Scan(t, changed); file.Damage == nil {
				t.Fatalf("chunk %d was %s, and no damage was found", i, name)
			}
		}
	}
	if damage := Scan(t, append(slices.Clone(data), 0)).Damage; damage == nil || !strings.Contains(damage.Error(), "follow the end") {
		t.Errorf("with a byte added: %v", damage)
	}
}

func TestACutFileHoldsItsWholeChunks(t *testing.T) {
	data := short().Lab
	random := rand.New(rand.NewPCG(7, 0))
	cuts := []int{8, 13, 14, 15, len(data) - 1}
	for range 300 {
		cuts = append(cuts, 14+random.IntN(len(data)-14))
	}
	slices.Sort(cuts)
	var reached recording.Tick
	for _, size := range cuts {
		// After a power cut, a file may go on with zeros from the end of a chunk.
		whole := Chunks(data[:size])
		for _, cut := range [][]byte{data[:size], append(slices.Clone(data[:max(whole[max(len(whole)-2, 0)], 14)]), make([]byte, 5000)...)} {
			file, err := recording.Read(bytes.NewReader(cut), int64(len(cut)), nil)
			if err != nil || !file.Truncated || file.Damage != nil {
				t.Fatalf("cut at %d: %v, %v", size, err, file.Damage)
			}
		}
		last := Scan(t, data[:size]).Last
		if last < reached {
			t.Fatalf("cut at %d, it has %d ticks, where a shorter one had %d", size, last, reached)
		}
		reached = last
	}
	if reached != 480 {
		t.Errorf("without its last byte, it has %d ticks", reached)
	}
}

func TestNewerAndForeignFilesSaySo(t *testing.T) {
	newer := slices.Clone(short().Lab)
	newer[8] = recording.Version + 1
	binary.LittleEndian.PutUint32(newer[10:], crc32.ChecksumIEEE(newer[:10]))
	if _, err := scan(newer); !errors.Is(err, recording.ErrNewer) {
		t.Errorf("a newer version: %v", err)
	}
	for _, text := range []string{"", "HS", "a file of some other program, long enough"} {
		if _, err := scan([]byte(text)); !errors.Is(err, recording.ErrForeign) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := recording.Open(t.TempDir(), nil); !errors.Is(err, recording.ErrForeign) {
		t.Errorf("a folder: %v", err)
	}
}

type countingReader struct {
	io.ReaderAt
	bytes int
}

func (c *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func TestOpeningReadsTheIndexAloneOrRebuildsIt(t *testing.T) {
	data := short().Lab
	at := Chunks(data)
	index := at[len(at)-3]
	in := &countingReader{ReaderAt: bytes.NewReader(data)}
	indexed := Must(recording.Read(in, int64(len(data)), func(_, _ int64) error { return errors.New("it scanned") }))
	if most := len(data) - index + 14; in.bytes > most {
		t.Errorf("opening read %d bytes, and the index and the preamble have %d", in.bytes, most)
	}
	told := 0
	rebuilt := Must(recording.Read(in, int64(index), func(_, _ int64) error { told++; return nil }))
	notes := func(f *recording.File) (all []recording.Note) {
		for _, n := range f.Notes {
			n.Match, n.Segment = nil, nil
			all = append(all, n)
		}
		return all
	}
	if told == 0 || rebuilt.Last != indexed.Last || len(indexed.Notes) < 4 || !reflect.DeepEqual(notes(rebuilt), notes(indexed)) {
		t.Errorf("progress was told %d times; rebuilt %+v, indexed %+v", told, rebuilt, indexed)
	}
	stop := errors.New("stop")
	if _, err := recording.Read(in, int64(index), func(_, _ int64) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("a scan that was stopped gave %v", err)
	}
}

func TestAnIndexThatLiesIsDamage(t *testing.T) {
	data := slices.Clone(short().Lab)
	data[Chunks(data)[0]+22+3] ^= 1 // the heading's date, which the index repeats
	if damage := Scan(t, Resum(data)).Damage; damage == nil || !strings.Contains(damage.Error(), "index") {
		t.Errorf("got %v", damage)
	}
}

func TestASmallFilesIndexCannotClaimMuchMemory(t *testing.T) {
	data := short().Lab
	at := Chunks(data)
	index, end := at[len(at)-3], at[len(at)-2]
	bomb := Must(zstd.NewWriter(nil, zstd.WithWindowSize(1<<20))).EncodeAll(make([]byte, 64<<20), nil)
	data = slices.Concat(data[:index+22], bomb, data[end:])
	binary.LittleEndian.PutUint32(data[index+10:], uint32(len(bomb)))
	Resum(data)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	file := Must(recording.Read(bytes.NewReader(data), int64(len(data)), nil))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 || file.Damage == nil || len(file.Matches) != 1 {
		t.Errorf("opening %d bytes allocated %d, and found %v", len(data), used, file.Damage)
	}
}

// FuzzFile reads every chunk of a file whose checksums have been put right. It
// simulates nothing, and so is quick; evidence has the target that does.
func FuzzFile(f *testing.F) {
	take := Play(lab.Config{Clients: 1, Ticks: 70}, func(tick rules.Tick, l *lab.Lab, own []*recording.Writer) {
		own[0].Show(l.Now(), recording.View{Screen: "match", X: float32(tick)})
	})
	for _, data := range [][]byte{take.Lab, take.Own[0]} {
		// The map has a fuzz target of its own, and here would be most of the bytes.
		at := Chunks(data)
		header := slices.Clone(data[at[1]:][:22])
		binary.LittleEndian.PutUint32(header[10:], 0)
		f.Add(slices.Concat(data[:at[1]], header, data[at[2]:]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = Resum(slices.Clone(data))
		file, err := recording.Read(bytes.NewReader(data), int64(len(data)), nil)
		if err != nil {
			return
		}
		if views := file.Views(); views != nil {
			_ = views.Check()
		}
		for _, m := range file.Matches {
			file.Locate(m.At(m.Last))
			for _, s := range m.Segments {
				if turns, err := s.Turns(nil); err == nil && len(turns) != int(s.Last-s.First) {
					t.Fatalf("a segment from %d to %d has %d turns", s.First, s.Last, len(turns))
				}
				_, _ = s.Arrivals()
				_, _, _ = s.Signatures()
				_, _ = s.Receipt()
			}
			for client := range file.Clients {
				for _, first := range m.StepRuns(client) {
					_, _ = m.Steps(client, first)
				}
			}
		}
	})
}
