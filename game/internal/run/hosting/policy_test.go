package hosting

import (
	"bytes"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/secure"
)

func TestBotsGiveWay(t *testing.T) {
	for _, c := range []struct {
		people, wanted, room int
		fill                 bool
		want                 int
	}{{2, 14, 64, false, 14}, {2, 14, 8, false, 6}, {2, 14, 64, true, 12}, {9, 4, 64, true, 0}, {9, 4, 8, false, 0}} {
		if got := botsBeside(c.people, c.wanted, c.room, c.fill); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestGuessingPasswordsIsSlowedForThatAddressAlone(t *testing.T) {
	g := testGate(t, func(c *hostconfig.Config) { c.Password = "swordfish" })
	wrong := server.Applicant{Addr: netip.MustParseAddrPort("127.0.0.2:1"), HasProof: true}
	right, neighbour := wrong, wrong
	right.Proof = g.password.Prove(right.Binding)
	neighbour.Addr, neighbour.Proof = netip.MustParseAddrPort("127.0.0.3:1"), right.Proof
	now := time.Unix(1000, 0)
	for range maxGuesses {
		g.challenge(wrong, now)
	}
	if !strings.Contains(g.challenge(right, now).Text, "Wait") || g.challenge(neighbour, now).Text != "" || g.challenge(right, now.Add(limitPeriod)).Text != "" {
		t.Error("want the guesser held up for one period, and nobody else")
	}
}

func TestComingAndGoingInALoopIsSlowedForThatAddressAlone(t *testing.T) {
	h := must(open(Options{Config: settings()}))
	defer h.close()
	h.gate = newGate(&h.config, h.book, secure.PublicKey{1}, 4)
	restless, neighbour := server.Applicant{Addr: netip.MustParseAddrPort("127.0.0.2:1")}, server.Applicant{Addr: netip.MustParseAddrPort("127.0.0.3:1")}
	joins := 0
	for ; joins < 100 && h.admit(restless).Text == ""; joins++ {
	}
	if joins != 2*4+spareJoins || h.admit(neighbour).Text != "" || h.gate.challenge(restless, time.Now().Add(limitPeriod)).Text != "" {
		t.Errorf("it joined %d times; want it held up for one period, and nobody else", joins)
	}
}

func TestReloadChecksOnlyTheMapsThatAreNew(t *testing.T) {
	config := settings()
	h := must(open(Options{Config: config, Reload: func() (hostconfig.Config, error) { return config, nil }}))
	defer h.close()
	config.Dir, config.Rotation = t.TempDir(), []string{"lost.hsmap"}
	if reply := h.obey("reload"); reply.OK || !strings.Contains(reply.Text, "lost.hsmap") {
		t.Errorf("a missing map was taken as the only one: %q", reply.Text)
	}

	config.Rotation = []string{"town"}
	if _, err := h.Reload(); !errors.Is(err, admin.ErrLater) {
		t.Fatalf("the match waited for a new map: %v", err)
	}
	if reply := h.obey("reload"); h.rotation.stages[0].Map != "town" || !reply.OK {
		t.Errorf("the rotation is %v after %q", h.rotation.stages, reply.Text)
	}
	if _, err := h.Reload(); err != nil {
		t.Errorf("a map was loaded again: %v", err)
	}
}

func TestRotationWaitsForTheResultsAndPassesOverALostMap(t *testing.T) {
	config := settings()
	config.Dir, config.Rotation = t.TempDir(), []string{"town", "mine.hsmap", "island:raid"}
	_, file, _ := arena.Load("arena")
	if err := os.WriteFile(config.Path("mine.hsmap"), file, 0o600); err != nil {
		t.Fatal(err)
	}
	r := newRotation(&config)
	r.enter(r.stages[0], 1)
	if got, _ := r.named("mine"); got != config.Path("mine.hsmap") {
		t.Errorf("mine is %q", got)
	}

	// A raid is several rounds, and none of them but the last may end the map.
	r.limits.RoundTime.Duration = time.Second
	w := rules.NewWorld(loadFirst([]hostconfig.Stage{{Map: "arena", Mode: rules.Raid}}, r.limits, nil).match.Setup)
	rules.Step(w, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Player: 0, Team: arena.Metropolis}, {Kind: rules.Join, Player: 1, Team: arena.Resistance}, {Kind: rules.Restart},
	}})
	for !r.due(w) && w.Tick() < 300*rules.Second {
		rules.Step(w, &rules.Frame{})
	}
	if m := w.Match(); !w.MatchOver() || m.Stats.Rounds <= 2 || m.PhaseEnds-m.Tick != housekeepingTicks || r.due(w) {
		t.Errorf("want one change, as the match's results end, but the match is %+v", m)
	}

	if err := os.Remove(config.Path("mine.hsmap")); err != nil {
		t.Fatal(err)
	}
	if l := loadFirst(r.ahead(), r.limits, nil); l.stage.Mode != rules.Raid || l.match == nil || l.passed == nil {
		t.Errorf("got %+v; want the raid, and word of the lost map", l)
	}
}

func TestServerPlaysOnFromItsBackup(t *testing.T) {
	config := settings()
	config.Bots, config.Rotation = 3, []string{"town"}
	h := must(open(Options{Config: config}))
	for range backupTicks {
		h.game.Tick()
	}
	want := h.close()
	backup := must(saved.Load(backupPath(h.socket.Addr())))
	if got := must(open(Options{Config: settings(), Match: backup.Match, World: backup.World})).close(); got.FinalHash != want.FinalHash {
		t.Errorf("resumed at hash %s, want %s", got.FinalHash, want.FinalHash)
	}
}

func TestPercentilesHoldForQuickTicksAndForSlowOnes(t *testing.T) {
	for _, step := range []time.Duration{time.Microsecond, 100 * time.Microsecond, 50 * time.Millisecond} {
		var times histogram
		for i := range 200 {
			times.add(time.Duration(i) * step)
		}
		times.add(24 * time.Hour)
		for percent, steps := range map[uint64]float64{50: 100, 99: 198} {
			if got, want := times.percentileMS(percent), steps*step.Seconds()*1000; got < want || got > want*1.01 {
				t.Errorf("percentile %d is %v ms, want %v", percent, got, want)
			}
		}
	}
}

func TestMetricsAndHealth(t *testing.T) {
	m := must(newMonitor("", slog.New(slog.DiscardHandler)))
	get := func(path string) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		m.handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		return reply
	}
	m.publish(figures{people: 3, socket: enet.Counts{Malformed: 7, Connects: 9}})
	for _, want := range []string{"hypersomnia_people 3", `hypersomnia_dropped_total{reason="malformed_datagram"} 7`, `hypersomnia_dropped_total{reason="connect"} 9`, "hypersomnia_tick_seconds_bucket"} {
		if !strings.Contains(get("/metrics").Body.String(), want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	healthy := get("/healthz").Code
	m.latest.Store(&figures{at: time.Now().Add(-2 * unhealthyAfter)})
	if stalled := get("/healthz").Code; healthy != http.StatusOK || stalled != http.StatusServiceUnavailable || m.http != nil {
		t.Errorf("health was %d, then %d", healthy, stalled)
	}
}

// obey runs an admin's command on a server whose loop isn't running.
func (h *hosting) obey(line string) (reply wire.AdminReply) {
	h.attempt(func() { h.console.Run(h.config.Admins[0], line, func(r wire.AdminReply) { reply = r }) })
	if h.loading != nil {
		<-h.loading.done
		h.finishLoading()
	}
	return reply
}

func TestTheMatchGoesOnWhileOneMapLoads(t *testing.T) {
	h := must(open(Options{Config: settings()}))
	defer h.close()
	var replies []string
	for _, line := range []string{"map town", "map island"} {
		h.attempt(func() {
			h.console.Run(h.config.Admins[0], line, func(r wire.AdminReply) { replies = append(replies, r.Text) })
		})
	}
	if h.game.Tick(); h.Status().Map != "arena" {
		t.Errorf("the map is %s already", h.Status().Map)
	}
	h.obey("status")
	if want := []string{"another map is being loaded", "now playing deathmatch on town"}; !slices.Equal(replies, want) {
		t.Errorf("%q", replies)
	}
}

// BenchmarkChangeToFortyMegabytes times the longest tick of a recording server, from the order until a second after the change.
func BenchmarkChangeToFortyMegabytes(b *testing.B) {
	file := must(arena.Encode(fixtures.FortyMegabytes().World.Setup.Map))
	if err := userfiles.WriteFile(userfiles.Data("maps", "field"+arena.Extension), file, 0o600); err != nil {
		b.Fatal(err)
	}
	h := must(open(Options{Config: settings(), Record: capture.Target{Path: filepath.Join(b.TempDir(), "a.hsrec")}}))
	defer h.close()
	var longest []time.Duration
	for b.Loop() {
		h.attempt(func() { _ = h.Play("field", "") })
		var slowest time.Duration
		for h.loading != nil || h.game.World().Tick() < rules.Second {
			began := time.Now()
			h.finishLoading()
			h.game.Tick()
			slowest = max(slowest, time.Since(began))
			time.Sleep(time.Until(began.Add(match.TickPeriod)))
		}
		longest = append(longest, slowest)
	}
	slices.Sort(longest)
	b.ReportMetric(longest[len(longest)/2].Seconds()*1000, "median-ms/tick")
	b.ReportMetric(longest[len(longest)-1].Seconds()*1000, "most-ms/tick")
}

func TestAMapIsNamedAsTheEditorSavedIt(t *testing.T) {
	_, file, _ := arena.Load("island")
	for _, name := range []string{"Dock Wars", "Night Raid", "Night"} {
		if err := userfiles.WriteFile(userfiles.Data("maps", name+arena.Extension), file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	h := must(open(Options{Config: settings()}))
	defer h.close()
	for _, c := range []struct {
		line, file string
		mode       rules.Mode
	}{
		{"map Dock Wars", "Dock Wars.hsmap", rules.Deathmatch}, {"map Night Raid", "Night Raid.hsmap", rules.Deathmatch},
		{`map "Night" raid`, "Night.hsmap", rules.Raid}, {"map dock wars.hsmap Deathmatch", "Dock Wars.hsmap", rules.Deathmatch},
		{"map Town", "town", rules.Deathmatch},
	} {
		reply := h.obey(c.line)
		if now := h.rotation.current; !reply.OK || filepath.Base(now.Map) != c.file || now.Mode != c.mode {
			t.Errorf("%s: %s; the stage is %+v", c.line, reply.Text, now)
		}
	}
	if reply := h.obey("map Dock War"); reply.OK || !strings.Contains(reply.Text, `did you mean "Dock Wars"`) {
		t.Error(reply.Text)
	}
}

func TestAFloodOfRefusalsIsCountedAndNotLogged(t *testing.T) {
	var log bytes.Buffer
	config := settings()
	config.Password = "swordfish"
	h := must(open(Options{Config: config, Log: slog.New(slog.NewTextHandler(&log, nil))}))
	for i := range 1000 {
		h.admit(server.Applicant{Addr: netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(i >> 8), byte(i)}), 1)})
	}
	h.close()
	if lines := strings.Count(log.String(), "player is refused"); lines != 10 || !strings.Contains(log.String(), "count=990") {
		t.Errorf("%d refusals were logged, and the log ends:\n%s", lines, log.String()[log.Len()-300:])
	}
}

func TestAStoppedServerResumesItsLastMap(t *testing.T) {
	h := must(open(Options{Config: settings()}))
	h.obey("map town")
	h.game.Tick()
	want := h.close()
	if backup := must(saved.Load(backupPath(h.socket.Addr()))); match.HashText(backup.World.Hash()) != want.FinalHash {
		t.Errorf("the backup is of tick %d on %s", backup.World.Tick(), backup.Match.Setup.Map.Name)
	}
}
