package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// witnessed is a lab's recording, with what client 0 showed while it ran.
type witnessed struct {
	*Take
	hashes map[rules.Tick]uint64
	events map[uint64]int
}

// rough has a desync, an outage, and a round trip that climbs past what a client predicts.
var rough = sync.OnceValue(func() witnessed {
	w := witnessed{hashes: map[rules.Tick]uint64{}, events: map[uint64]int{}}
	usual := lab.Symmetric(100*time.Millisecond, 20*time.Millisecond, 0.05)
	w.Take = Play(lab.Config{Clients: 2, Bots: 4, Ticks: 30 * rules.Second, Path: usual, FaultAt: 300, Client: func(index int, c *client.Config) {
		if index == 0 {
			c.Observers = append(c.Observers, client.Observer{
				Predicted: func(p *client.Prediction) { w.hashes[p.Tick] = p.World.Hash() },
				Frame: func(v *client.View) {
					for _, e := range v.Events {
						w.events[e.ID()]++
					}
				},
			})
		}
	}}, func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
		switch tick {
		case 600:
			l.SetPath(1, link.Both(link.Conditions{Outage: true}))
		case 1000:
			l.SetPath(1, lab.Symmetric(1500*time.Millisecond, 0, 0))
		case 780, 1300:
			l.SetPath(1, usual)
		}
	})
	return w
})

func verify(t *testing.T, data []byte) *replay.Verification {
	t.Helper()
	return Must(replay.Verify(t.Context(), Scan(t, data)))
}

func TestALabRecordingVerifiesEveryTrack(t *testing.T) {
	take := rough()
	v := verify(t, take.Lab)
	if v.Err() != nil || v.FinalHash != take.Report.FinalHash || v.Ticks != 1800 || len(v.Tracks) != 3 || v.Truncated {
		t.Fatalf("%v\n%v", v, v.Err())
	}
	if got := v.Tracks[1].Hashes; got != len(take.hashes) || got < 1500 {
		t.Errorf("%d of client 0's %d predictions were compared", got, len(take.hashes))
	}
}

func TestEachPlayersOwnRecordingVerifies(t *testing.T) {
	take := rough()
	if v := verify(t, take.Own[1]); v.Err() != nil || v.FinalHash != take.Report.Clients[1].ConfirmedHash || len(v.Tracks) != 2 {
		t.Errorf("%v\n%v", v, v.Err())
	}
	// Client 0's memory was corrupted, which no simulation repeats. Its repair is in the file.
	v := verify(t, take.Own[0])
	if _, m := Match(t, take.Own[0]); v.DivergedAt == nil || *v.DivergedAt != m.At(300) || v.Repairs != 1 || v.FinalHash != take.Report.Clients[0].ConfirmedHash {
		t.Errorf("%v\n%v", v, v.Err())
	}
}

// picture is the hashes of all three worlds at a tick.
func picture(p *replay.Player, frame *replay.Frame) (hashes [3]uint64) {
	hashes[2] = frame.Truth.Rehash()
	for number := range 2 {
		if shown := Must(p.Client(number)); shown != nil {
			hashes[number] = shown.World.Rehash()
		}
	}
	return hashes
}

func TestRandomSeeksEqualStraightPlayback(t *testing.T) {
	take := rough()
	file, _ := Match(t, take.Lab)
	straight, events := replay.NewPlayer(file), map[uint64]int{}
	var pictures [][3]uint64
	for at := range file.Last + 1 {
		frame := Must(straight.Seek(at))
		pictures = append(pictures, picture(straight, frame))
		if live, ok := take.hashes[frame.Tick]; ok && live != pictures[at][0] || frame.Jumped != (at == 0) || frame.Drifted {
			t.Fatalf("tick %d isn't as it was live: %+v", at, frame)
		}
	}
	second := replay.NewPlayer(file)
	for at := range file.Last + 1 {
		Must(second.Seek(at))
		if shown := Must(second.Client(0)); shown != nil {
			for _, e := range shown.Events {
				events[e.ID()]++
			}
		}
	}
	same := 0
	for id, count := range take.events {
		if events[id] == count {
			same++
		}
	}
	if same < 100 || same < len(take.events)*95/100 || len(events) > len(take.events) {
		t.Errorf("the replay showed %d events and the client %d, of which %d as often", len(events), len(take.events), same)
	}

	random, player := rand.New(rand.NewPCG(1, 2)), replay.NewPlayer(file)
	targets := []recording.Tick{305, 301, 0, file.Last, 790, 1200}
	for range 100 {
		targets = append(targets, recording.Tick(random.UintN(uint(file.Last)+1)))
	}
	for _, at := range targets {
		before := player.Simulated()
		if got := picture(player, Must(player.Seek(at))); got != pictures[at] {
			t.Fatalf("a seek to %d gave %x, not %x", at, got, pictures[at])
		}
		if steps := player.Simulated() - before; steps > int(10*rules.Second) {
			t.Errorf("a seek to %d simulated %d ticks", at, steps)
		}
	}
	Must(player.Seek(500))
	for at := 499; at > 400; at-- {
		if frame := Must(player.Step(-1)); picture(player, frame) != pictures[at] || frame.Turn.Tick != rules.Tick(at) {
			t.Fatalf("stepping back to %d went wrong", at)
		}
	}
}

func TestACutRecordingVerifiesAsFarAsItGoes(t *testing.T) {
	data := Play(lab.Config{Clients: 1, Bots: 2, Ticks: 450, Path: lab.Symmetric(100*time.Millisecond, 0, 0)}, nil).Lab
	whole := replay.NewPlayer(Scan(t, data))
	random := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		size := 14 + random.IntN(len(data)-14)
		v := verify(t, data[:size])
		if v.Err() != nil || !v.Truncated || v.Ticks > 0 && v.FinalHash != match.HashText(Must(whole.Seek(v.Ticks)).Truth.Hash()) {
			t.Fatalf("cut at %d: %v\n%v", size, v, v.Err())
		}
	}
}

func TestADamagedChunkIsNamedAndWhatPrecedesItPlays(t *testing.T) {
	const turnsKind = 7
	data := slices.Clone(rough().Lab)
	offsets := slices.DeleteFunc(Chunks(data), func(at int) bool { return at == len(data) || data[at] != turnsKind })
	at := offsets[4]
	data[at+30] ^= 4
	v := verify(t, data)
	if name := fmt.Sprintf("(turns, at byte %d) is damaged", at); v.Err() == nil || !strings.Contains(v.Err().Error(), name) || v.Ticks == 0 || v.Truncated {
		t.Fatalf("%v\n%v", v, v.Err())
	}
	player := replay.NewPlayer(Must(recording.Read(bytes.NewReader(data), int64(len(data)), nil)))
	Must(player.Seek(v.Ticks))
	if _, err := player.Step(1); !errors.Is(err, recording.ErrDamaged) {
		t.Errorf("playing into the damage gave %v", err)
	}
	Must(player.Seek(1700)) // the index leads past it
}

// drifting records a match in which the state is disturbed at one tick, as another physics build might.
func drifting(t *testing.T, at rules.Tick, afterHash bool) *recording.File {
	var tape Tape
	played := Must(match.Load("arena", rules.Deathmatch, 1))
	w, world := tape.Record(recording.FromServer, secure.NewIdentity()), rules.NewWorld(played.Setup)
	m := w.BeginMatch(played, world)
	for tick := rules.Tick(1); tick <= 200; tick++ {
		turn := match.Turn{Closes: tick == 100}
		if rules.Step(world, &turn.Frame); tick == at && !afterHash {
			world.FlipBit()
		}
		if m.Turn(&turn, world, nil); tick == at && afterHash {
			world.FlipBit()
			m.Replace(world)
		}
	}
	file, _ := Match(t, Must(&tape, w.Close()).Bytes())
	return file
}

func TestDriftIsNamedAndEndsAtTheNextKeyframe(t *testing.T) {
	file := drifting(t, 40, false)
	if v := Must(replay.Verify(t.Context(), file)); v.DivergedAt == nil || *v.DivergedAt != 40 || v.Tracks[0].Verified {
		t.Errorf("%v", v)
	}
	player := replay.NewPlayer(file)
	for at := range file.Last + 1 {
		if frame := Must(player.Seek(at)); frame.Drifted != (at >= 40 && at < 100) || frame.Drifted && frame.DriftedAt != 40 {
			t.Fatalf("at %d: %+v", at, frame)
		}
	}
	if v := Must(replay.Verify(t.Context(), drifting(t, 150, true))); v.DivergedAt == nil || *v.DivergedAt != 150 {
		t.Errorf("with a server's state replaced: %v", v)
	}
}

func TestAWrongPredictionHashIsNamed(t *testing.T) {
	const stepsKind = 13
	data := slices.Clone(rough().Lab)
	offsets := Chunks(data)
	i := slices.IndexFunc(offsets, func(at int) bool { return data[at] == stepsKind && data[at+1] == 1 })
	data[offsets[i+1]-3] ^= 1 // in the last step's hash
	if v := verify(t, Resum(data)); v.DivergedAt == nil || v.Tracks[2].Verified || !v.Tracks[0].Verified || !v.Tracks[1].Verified {
		t.Errorf("%v\n%v", v, v.Err())
	}
}

func TestARecordingNeedsNeitherItsMapNorTheBuiltInTuning(t *testing.T) {
	m, _, _ := arena.Load("arena")
	m.Name, m.Objects = "gone", append(m.Objects, arena.NewObject(arena.Crate, m.Size().MulDiv(1, 3)))
	path := filepath.Join(t.TempDir(), "gone"+arena.Extension)
	Must(0, arena.Save(path, m))
	played, tuning := Must(match.Load(path, rules.Deathmatch, 1)), rules.DefaultTuning()
	tuning.Guns[rules.Pistol].Damage *= 2
	tuning.Guns[rules.Rifle].Damage *= 2
	played.Setup = Must(rules.NewSetup(played.Setup.Map, rules.Deathmatch, 1, tuning))
	take := Play(lab.Config{Match: played, Bots: 8, Ticks: 20 * rules.Second}, nil)
	Must(0, os.Remove(path))

	if v := verify(t, take.Lab); v.Err() != nil || v.FinalHash != take.Report.FinalHash {
		t.Errorf("%v\n%v", v, v.Err())
	}
	// The tuning did matter: the built-in one leads elsewhere.
	_, recorded := Match(t, take.Lab)
	world := rules.NewWorld(Must(rules.NewSetup(played.Setup.Map, rules.Deathmatch, 1, rules.DefaultTuning())))
	for _, s := range recorded.Segments {
		for _, turn := range Must(s.Turns(nil)) {
			rules.Step(world, &turn.Frame)
		}
	}
	if match.HashText(world.Hash()) == take.Report.FinalHash {
		t.Error("the changed tuning made no difference")
	}
}

func TestCorrectionsAreMarkedAndExplained(t *testing.T) {
	file, _ := Match(t, rough().Lab)
	marks := slices.DeleteFunc(slices.Clone(file.Notes), func(n recording.Note) bool { return n.Kind != recording.Correction || n.Client != 0 })
	if len(marks) < 5 {
		t.Fatalf("there are %d marks", len(marks))
	}
	for _, mark := range marks[:len(marks)-1] { // the server may not have confirmed the last
		c := Must(replay.Compare(file, 0, mark.At))
		if len(c.Causes) == 0 || !slices.ContainsFunc(c.Differences, func(d replay.FieldDifference) bool { return strings.Contains(d.Field, "Pos.") }) {
			t.Error(c)
		}
	}
	if c := Must(replay.Compare(file, 0, 313)); !strings.Contains(c.String(), "desync") || !strings.Contains(c.String(), "TruckMetres") {
		t.Error(c)
	}
	for _, bad := range [][2]int{{2, 100}, {0, 0}, {0, 5000}} {
		if _, err := replay.Compare(file, bad[0], recording.Tick(bad[1])); err == nil {
			t.Errorf("client %d was compared at %d", bad[0], bad[1])
		}
	}
}

func TestALabPlaysOnFromAnyTick(t *testing.T) {
	file, _ := Match(t, rough().Lab)
	match, world, err := replay.StateAt(file, 777)
	opening := Must(world, err).Hash()
	take := Play(lab.Config{Match: match, World: world, Clients: 2, Bots: 4, Ticks: 120}, nil)
	resumed, _ := Match(t, take.Lab)
	if v := verify(t, take.Lab); v.Err() != nil || v.Ticks != 120 || take.Report.Err() != nil || Must(replay.NewPlayer(resumed).Seek(0)).Truth.Hash() != opening {
		t.Errorf("%v\n%v\n%v", v, v.Err(), take.Report)
	}
}
