package hosting

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/hosting/agones"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func TestServersInOneFolderShareBansOfAddressesAndRecordApart(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Record = true
	o := Options{Config: config, Record: capture.Target{Automatic: true}}
	here, there := start(t, o), start(t, o)
	pest := arriveFrom(t, "127.0.9.7", secure.NewIdentity(), light(here, "Far Pest", "")).plays("arena")
	twin := arriveFrom(t, "127.0.9.7", secure.NewIdentity(), light(there, "", "")).plays("arena")
	neighbour := arriveFrom(t, "127.0.9.8", secure.NewIdentity(), light(there, "", "")).plays("arena")

	order(t, here, "banip Far Pest 1h spam")
	pest.isTold(wire.CauseBanned, "until 20", "spam")
	twin.isTold(wire.CauseBanned, "Your address")
	neighbour.say("still here")
	neighbour.hears("still here")
	order(t, here, "ban 127.0.9.0/24")
	neighbour.isTold(wire.CauseBanned, "Your address")
	order(t, there, "unban 127.0.9.0/24")
	arriveFrom(t, "127.0.9.8", secure.NewIdentity(), light(here, "", "")).plays("arena")
	order(t, there, "unban 127.0.9.7")
	arriveFrom(t, "127.0.9.7", secure.NewIdentity(), light(here, "", "")).plays("arena")

	for _, s := range []*Server{here, there} {
		s.Stop()
		files := must(filepath.Glob(userfiles.Data("recordings", fmt.Sprintf("*-server-%d.auto.hsrec", s.Addr().Port()))))
		if len(files) != 1 || bytes.Contains(must(os.ReadFile(files[0])), []byte("127.0.9")) {
			t.Errorf("the recordings are %q, or hold an address", files)
		}
	}
}

func TestADrainedServerEndsItsRoundAndItsPlayersComeBack(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Rotation, config.RoundTime.Duration, config.MaxPlayers = []string{"arena", "island"}, 3*time.Second, 2
	s := start(t, Options{Config: config, MayRestart: true})
	order(t, s, "map town")
	var guests []*guest
	for _, name := range []string{"Ann", "Bob"} {
		patient := light(s, name, "")
		patient.Rejoin = time.Minute
		guests = append(guests, arrive(t, secure.NewIdentity(), patient).plays("town"))
	}
	eventually(t, "a round is on", func() bool { return status(t, s).Round == 1 })
	before := status(t, s).Players
	order(t, s, "drain")
	guests[0].hears("stop after this round")
	arrive(t, secure.NewIdentity(), light(s, "", "")).isTold(wire.CauseClosed)
	if report := s.Wait(); report.Match.Rounds != 1 {
		t.Fatalf("it stopped after %d rounds", report.Match.Rounds)
	}

	config.Listen = s.Addr().String()
	s = start(t, Options{Config: config, MayRestart: true})
	arrive(t, secure.NewIdentity(), light(s, "", "")).isTold(wire.CauseFull)
	for _, g := range guests {
		g.await("it is back", func() bool { return g.report.Joins == 2 && g.playing == "town" })
	}
	for i, p := range status(t, s).Players {
		if p.Slot != before[i].Slot || p.Name != before[i].Name || p.Team != before[i].Team {
			t.Errorf("%+v came back as %+v", before[i], p)
		}
	}

	s.Stop()
	config.Rotation = []string{"island"}
	if now := status(t, start(t, Options{Config: config, MayRestart: true})); now.Map != "island" {
		t.Errorf("with another rotation, the server plays %s", now.Map)
	}
}

func TestOnlyAFreshRestartNoteIsFollowedAndOnlyOnce(t *testing.T) {
	r := newRotation(new(settings()))
	first := loadFirst(r.ahead(), r.limits, nil).match
	r.enter(r.stages[0], 1)
	b := backups{path: filepath.Join(t.TempDir(), "server.hssave")}
	b.note.Store(r.note())
	world := rules.NewWorld(first.Setup)
	resumes := func(after time.Duration) bool { return must(b.resume(r, time.Now().Add(after))) != nil }
	if must(0, b.write(first, world)); resumes(0) {
		t.Error("a match with nobody in it was resumed")
	}
	rules.Step(world, &rules.Frame{Commands: []rules.Command{{Kind: rules.Join, Profile: rules.Profile{Key: [32]byte{1}}}}})
	if must(0, b.write(first, world)); resumes(time.Hour) {
		t.Error("an old match was resumed")
	}
	if must(0, b.write(first, world)); !resumes(0) || resumes(0) {
		t.Error("want it resumed once")
	}
	var golden restartNote
	if must(0, userfiles.ReadVersioned("testdata/v1.restart.toml", noteVersion, &golden)); golden.Map != "town" || golden.Settings != "0123456789abcdef" {
		t.Errorf("the golden note reads %+v", golden)
	}
}

func TestLimitsTravelInTheRecordingWhichVerifiesThroughRenamesAndMoves(t *testing.T) {
	t.Parallel()
	config, path := settings(), filepath.Join(t.TempDir(), "server.hsrec")
	config.FriendlyFire = true
	config.ScoreLimit, config.RoundTime.Duration, config.MOTD = 7, 90*time.Second, "Welcome.\n\n  Be kind. "
	s := start(t, Options{Config: config, Record: capture.Target{Path: path}})
	g := arrive(t, secure.NewIdentity(), client.Config{Server: s.Addr(), Name: "Ann"}).plays("arena")
	g.hears("Welcome.\nBe kind.")
	order(t, s, "map town")
	g.plays("town").client.Post(func(c *client.Client) { c.Rename("Ann Lee", 0) })
	g.hears("now called Ann Lee")
	order(t, s, "move Ann Lee resistance")
	eventually(t, "she has moved", func() bool { return status(t, s).Players[0].Team == "Resistance" })
	if report := g.quit(); report.Desyncs > 0 || strings.Count(strings.Join(g.heard, ""), "Welcome") != 1 {
		t.Errorf("%v, and heard %q", report, g.heard)
	}
	s.Stop()

	file := must(recording.OpenChecked(path, nil))
	defer file.Close()
	if verdict := must(evidence.Verify(t.Context(), file, s.Fingerprint())); verdict.Status != evidence.OK {
		t.Error(verdict)
	}
	want := config.Tuning(rules.Deathmatch)
	for _, m := range file.Matches {
		if !bytes.Equal(m.Tuning, want.Encode()) || want.Round.MinKills != 7 || want.Round.Deathmatch != 90*rules.Second || want.Match.FriendlyFire == 0 {
			t.Errorf("%s was recorded with other limits", m.MapName)
		}
	}
}

func TestAServerFollowsTheLifecycleOfASidecarThatStartsLate(t *testing.T) {
	var mu sync.Mutex
	var calls []string
	sidecar := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if body, _ := io.ReadAll(r.Body); r.Method != http.MethodPost || string(body) != "{}" {
			t.Errorf("%s %s with %q", r.Method, r.URL, body)
		}
		if calls = append(calls, r.URL.Path); len(calls) <= 3 {
			calls[len(calls)-1] = "refused"
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer sidecar.Close()
	told := func(path string) bool {
		mu.Lock()
		defer mu.Unlock()
		return slices.Contains(calls, path)
	}
	t.Setenv(agones.PortVariable, fmt.Sprint(sidecar.Listener.Addr().(*net.TCPAddr).Port))
	s := start(t, Options{Config: settings(), Agones: true, MayRestart: true})
	eventually(t, "it is ready and healthy", func() bool { return told("/ready") && told("/health") })
	if status(t, s); told("/allocate") {
		t.Error("a server with no player was allocated")
	}
	patient := light(s, "", "")
	patient.Rejoin = time.Minute
	g := arrive(t, secure.NewIdentity(), patient)
	eventually(t, "it is allocated", func() bool { return told("/allocate") })
	g.plays("arena")
	order(t, s, "drain")
	g.isTold(wire.CauseShutdown)
	s.Wait()
	if states := slices.DeleteFunc(calls, func(path string) bool { return path == "/health" || path == "refused" }); !slices.Equal(states, []string{"/ready", "/allocate", "/shutdown"}) {
		t.Errorf("the sidecar was told %q", states)
	}
}
