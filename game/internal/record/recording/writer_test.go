package recording_test

import (
	"bytes"
	"errors"
	"log/slog"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/record/recording"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/internal/property"
	"hypersomnia/netproto/secure"
)

var arenaMatch = sync.OnceValue(func() *match.Match { return Must(match.Load("arena", rules.Deathmatch, 1)) })

// game steps a world and records it, with no server.
type game struct {
	*recording.MatchWriter
	world *rules.World
}

func begin(w *recording.Writer) game {
	world := rules.NewWorld(arenaMatch().Setup)
	return game{w.BeginMatch(arenaMatch(), world), world}
}

func (g game) play(turn *match.Turn) { g.Turn(turn, g.world, rules.Step(g.world, &turn.Frame)) }

func (g game) idle(ticks int) {
	for range ticks {
		g.play(&match.Turn{})
	}
}

func TestAnyTurnsComeBackExactly(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		var tape Tape
		w := tape.Record(recording.FromServer, secure.NewIdentity())
		g := begin(w)
		var turns []match.Turn
		var turn match.Turn
		for tick := range rules.Tick(rapid.IntRange(1, 70).Draw(r, "ticks")) {
			turn.Tick, turn.Frame.Commands = tick+1, nil
			id := rules.PlayerID(rapid.IntRange(0, rules.MaxPlayers-1).Draw(r, "slot"))
			turn.SetControl(id, rapid.Make[match.Control]().Draw(r, "control"))
			turn.Frame.Inputs[id] = match.InRange(turn.Frame.Inputs[id])
			if tick%16 == 0 {
				turn.Frame.Commands = []rules.Command{rapid.Make[rules.Command]().Draw(r, "command")}
			}
			turns = append(turns, turn)
			g.play(&turn)
		}
		_, m := Match(t, Must(&tape, w.Close()).Bytes())
		for i, got := range Must(m.Segments[0].Turns(nil)) {
			if !reflect.DeepEqual(got.Turn, turns[i]) {
				r.Fatalf("turn %d came back as %+v, not %+v", i, got.Turn, turns[i])
			}
		}
		if int(m.Last) != len(turns) {
			r.Fatalf("%d of %d turns came back", m.Last, len(turns))
		}
	})
}

// disk is a file that can fill up or hang.
type disk struct {
	mu    sync.Mutex
	data  []byte
	room  int
	stuck chan struct{}
}

func (d *disk) Write(p []byte) (int, error) {
	if d.stuck != nil {
		<-d.stuck
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	n := min(len(p), d.room-len(d.data))
	if d.data = append(d.data, p[:n]...); n < len(p) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (*disk) Close() error { return nil }

func (d *disk) contents() []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return bytes.Clone(d.data)
}

func onDisk(d *disk) (*recording.Writer, *bytes.Buffer) {
	var log bytes.Buffer
	return recording.NewWriter(d, recording.Options{Identity: secure.NewIdentity(), Log: slog.New(slog.NewTextHandler(&log, nil))}), &log
}

func TestTheFileIsNeverTwoSecondsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 30}
		w, _ := onDisk(d)
		g := begin(w)
		for range 250 {
			g.idle(1)
			time.Sleep(match.TickPeriod)
			synctest.Wait()
			if behind := recording.Tick(g.world.Tick()) - Scan(t, d.contents()).Last; behind > 60 {
				t.Fatalf("at tick %d the file is %d behind", g.world.Tick(), behind)
			}
		}
		time.Sleep(2 * time.Second) // the game has hung
		if last := Scan(t, d.contents()).Last; last != 250 {
			t.Errorf("the file has %d of 250 ticks", last)
		}
		g.idle(5)
		if w.Flush(); Scan(t, d.contents()).Last != 255 {
			t.Error("Flush left something behind")
		}
		Must(0, w.Close())
	})
}

func TestAFullDiskStopsTheRecordingWithOneWarning(t *testing.T) {
	d := &disk{room: len(arenaMatch().MapFile) + len(arenaMatch().Setup.Tuning.Encode()) + 1500}
	w, log := onDisk(d)
	begin(w).idle(1500)
	if err := w.Close(); !errors.Is(err, syscall.ENOSPC) || strings.Count(log.String(), "level=WARN") != 1 || !strings.Contains(log.String(), "no space") {
		t.Errorf("Close returned %v, and the log has:\n%s", err, log)
	}
	if file := Scan(t, d.data); !file.Truncated || file.Damage != nil || file.Last == 0 {
		t.Errorf("what was written is %+v", file)
	}
}

func TestADiskThatHangsNeverHoldsUpTheGame(t *testing.T) {
	d := &disk{room: 1 << 30, stuck: make(chan struct{})}
	w, log := onDisk(d)
	g := begin(w)
	g.idle(60)
	for range 20000 {
		g.Arrivals(60, []recording.Arrival{{Packets: 60}})
	}
	close(d.stuck)
	if err := w.Close(); err == nil || !strings.Contains(log.String(), "can't keep up") {
		t.Errorf("Close returned %v, and the log has:\n%s", err, log)
	}
	if file := Scan(t, d.data); file.Damage != nil || file.Last != 60 {
		t.Errorf("what was written is %+v", file)
	}
}

func TestKeyframesInARowMakeNoWorldOnTheGamesGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 30, stuck: make(chan struct{})}
		w, _ := onDisk(d)
		g := begin(w)
		d.stuck <- struct{}{}
		allocated := func(do func()) uint64 {
			var before, after runtime.MemStats
			synctest.Wait()
			runtime.ReadMemStats(&before)
			do()
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		g.idle(60) // after which the Writer's goroutine waits for the disk, and returns no world
		world := allocated(func() { g.world.Clone() })
		if used := allocated(func() { g.play(&match.Turn{Closes: true}); g.play(&match.Turn{Closes: true}) }); used >= world {
			t.Errorf("two keyframes allocated %d bytes, and a world has %d", used, world)
		}
		close(d.stuck)
		Must(0, w.Close())
	})
}

func TestTicksCountThroughMenusMatchesAndPauses(t *testing.T) {
	var tape Tape
	w := tape.Record(recording.FromGame, secure.NewIdentity())
	now := time.Unix(0, 0)
	show := func(screen string, frames int, g *game) {
		for i := range frames {
			if g != nil {
				g.idle(1)
			}
			w.Show(now, recording.View{Screen: screen, Menu: []byte(screen + " menu"), X: float32(i), Y: 0.25})
			now = now.Add(match.TickPeriod)
		}
	}
	show("main", 101, nil)
	first := begin(w)
	show("match", 200, &first)
	show("pause", 120, nil)
	show("match", 100, &first)
	first.End()
	show("main", 60, nil)
	second := begin(w)
	show("match", 50, &second)
	file, _ := Match(t, Must(&tape, w.Close()).Bytes())

	views := file.Views()
	for _, want := range []struct {
		at     recording.Tick
		screen string
		match  int
		tick   rules.Tick
		x      float32
	}{{0, "main", -1, 0, 0}, {99, "main", -1, 0, 99}, {250, "match", 0, 150, 149}, {400, "pause", 0, 200, 99}, {470, "match", 0, 250, 49}, {550, "main", -1, 0, 29}, {630, "match", 1, 50, 49}} {
		played, tick := file.Locate(want.at)
		view, _, err := views.At(want.at)
		if err != nil || view.Screen != want.screen || string(view.Menu) != want.screen+" menu" || view.X != want.x || view.Y != 0.25 || tick != want.tick ||
			(played == nil) != (want.match < 0) || played != nil && played.Number != want.match {
			t.Errorf("at %d: tick %d, view %+v, %v; want %+v", want.at, tick, view, err, want)
		}
	}
	if m := file.Matches[0]; m.At(200) != 300 || m.At(201) != 421 {
		t.Errorf("the pause runs from %d to %d", m.At(200), m.At(201))
	}
	if n := bytes.Count(tape.Bytes(), arenaMatch().MapFile); n != 1 {
		t.Errorf("the map is stored %d times", n)
	}
}

func TestEveryScreenIsReplayedHoweverBriefly(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		var tape Tape
		w := tape.Record(recording.FromGame, secure.NewIdentity())
		now := time.Unix(0, 0)
		var g *game
		var shown []string
		for range rapid.IntRange(1, 150).Draw(r, "frames") {
			switch event := rapid.IntRange(0, 19).Draw(r, "event"); {
			case event == 0:
				w.Flush()
			case event == 1 && g == nil:
				g = new(begin(w))
			case event == 1:
				g.End()
				g = nil
			case event < 6 && g != nil:
				g.idle(event)
			}
			now = now.Add(rapid.SampledFrom([]time.Duration{0, time.Millisecond, 50 * time.Millisecond, 2 * time.Second}).Draw(r, "frame time"))
			screen := rapid.SampledFrom([]string{"joining", "team", "match"}).Draw(r, "screen")
			w.Show(now, recording.View{Screen: screen, Menu: []byte(screen), X: float32(len(shown))})
			shown = append(shown, screen)
		}
		file := Scan(t, Must(&tape, w.Close()).Bytes())
		var replayed, marked []string
		views := file.Views()
		for at := range file.Last + 1 {
			if view, ok, err := views.At(at); err != nil || string(view.Menu) != view.Screen {
				r.Fatalf("tick %d shows %+v: %v", at, view, err)
			} else if ok {
				replayed = append(replayed, view.Screen)
			}
		}
		for _, note := range file.Notes {
			if note.Kind == recording.ScreenShown {
				view, _, _ := views.At(note.At)
				marked = append(marked, view.Screen)
			}
		}
		if shown = slices.Compact(shown); file.Damage != nil || !slices.Equal(slices.Compact(replayed), shown) || !slices.Equal(marked, shown) {
			r.Fatalf("shown %q\nreplayed %q\nmarked %q\ndamage: %v", shown, slices.Compact(replayed), marked, file.Damage)
		}
	})
}
