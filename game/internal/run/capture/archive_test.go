package capture

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAServersFilesEachVerifyAndItsReportsOutliveARestart(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	config := lab.Config{
		Match: must(match.Load("arena", rules.Deathmatch, 1)), Transport: lab.Virtual, Clients: 2, Path: lab.Symmetric(100*time.Millisecond, 0, 0),
	}
	identity := config.ServerIdentity()
	archive := must(OpenArchive(Target{Automatic: true}, identity))
	archive.volumeTicks = 700
	config.Server = func(c *server.Config) { c.Observers = append(c.Observers, archive.Observer()) }
	l := must(lab.New(config))
	for tick := range 1500 {
		switch l.Step(); tick {
		case 300:
			l.Client(1).Accuse(0, "sees through walls")
		case 1300:
			l.Server().ChangeMatch(must(match.Load("arena", rules.Deathmatch, 2)))
		}
	}
	l.Close()
	archive.Close()

	entries, ticks := must(library.Default().List()), recording.Tick(0)
	for _, entry := range entries {
		file := must(recording.OpenChecked(entry.Path, nil))
		defer file.Close()
		v := must(evidence.Verify(t.Context(), file, identity.Public().Fingerprint()))
		// The first file ends in mid-match, and gets its last signatures after the second has begun.
		if ticks += file.Last; v.Status != evidence.OK || v.SealedShare != 1 || file.Last >= 700 && v.Players[0].SignedShare < 0.99 {
			t.Errorf("%s:\n%v", entry.Name, v)
		}
	}
	if len(entries) != 3 || ticks != 1500 {
		t.Errorf("%d files hold %d ticks", len(entries), ticks)
	}

	again := must(OpenArchive(Target{}, identity))
	again.working.Wait()
	live, found := archive.Reports(), again.Reports()
	if len(live) != 1 || len(found) != 1 || live[0].ID != found[0].ID || live[0].ReportSummary != found[0].ReportSummary || !library.Protected(found[0].path) {
		t.Fatalf("reported %+v, and found %+v", live, found)
	}
	if again.CutClip("nothing") == nil {
		t.Error("a report that doesn't exist was clipped")
	}
	must(0, again.CutClip(found[0].ID))
	again.Close()
	data := must(again.Clip(found[0].ID))
	v := must(evidence.Verify(t.Context(), must(recording.Scan(bytes.NewReader(data), int64(len(data)), nil)), identity.Public().Fingerprint()))
	if v.Status != evidence.OK || v.ToTick < found[0].Tick || v.Players[0].Fingerprint != found[0].Accused.Fingerprint {
		t.Error(v)
	}
}

func TestAServerThatRecordsNothingStillListsReports(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	config := lab.Config{Match: must(match.Load("arena", rules.Deathmatch, 1)), Transport: lab.Virtual, Clients: 2}
	archive := must(OpenArchive(Target{}, config.ServerIdentity()))
	defer archive.Close()
	config.Server = func(c *server.Config) { c.Observers = append(c.Observers, archive.Observer()) }
	l := must(lab.New(config))
	defer l.Close()
	for tick := range 200 {
		if l.Step(); tick == 100 {
			l.Client(1).Accuse(0, "too fast")
		}
	}
	reports := archive.Reports()
	if len(reports) != 1 || reports[0].Reason != "too fast" || reports[0].File != "" {
		t.Fatalf("the reports are %+v", reports)
	}
	if err := archive.CutClip(reports[0].ID); err == nil || !strings.Contains(err.Error(), "wasn't recording") {
		t.Errorf("asking for its clip gave %v", err)
	}
}

func TestOnlyAFileThatWasAskedForIsAnError(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(blocked, nil, 0o644))
	t.Setenv(userfiles.Variable, blocked)
	var log bytes.Buffer
	if r, err := (Target{Automatic: true, Log: slog.New(slog.NewTextHandler(&log, nil))}).Start(recording.FromGame, secure.NewIdentity()); r != nil || err != nil || log.Len() == 0 {
		t.Errorf("automatic: %v, %v, %q", r, err, &log)
	}
	if _, err := (Target{Path: filepath.Join(blocked, "a")}).Start(recording.FromGame, secure.NewIdentity()); err == nil {
		t.Error("a file that can't be made was no error")
	}
}

func TestAnAutomaticRecordingOfNothingIsNotKept(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	must(Target{Automatic: true}.Start(recording.FromGame, secure.NewIdentity())).Finish()
	if entries := must(library.Default().List()); len(entries) > 0 {
		t.Errorf("there remain %v", entries)
	}
}
