package game

import (
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/client"
	"hypersomnia/game/internal/home"
	"hypersomnia/game/internal/host"
	"hypersomnia/game/internal/hostconfig"
	"hypersomnia/game/internal/join"
	"hypersomnia/game/internal/recorder"
	. "hypersomnia/game/internal/recorder/recordertest"
)

func TestAdminSavesAReportsClip(t *testing.T) {
	t.Setenv(home.Variable, t.TempDir())
	t.Chdir(t.TempDir())
	config := hostconfig.Default()
	config.Listen, config.Bots, config.Admins = "127.0.0.1:0", 1, []Fingerprint{Must(PlayerFingerprint())}
	server := Must(host.Start(t.Context(), host.Options{Config: config, Record: recorder.Target{Automatic: true}}))
	defer server.Stop()

	line := Must(join.Dial(t.Context(), join.Options{Address: server.Addr().String()}))
	defer line.Host.Close()
	player := client.New(line.Host, line.Config)
	for player.Status() != client.Ended && player.Report().Inputs < 20 {
		player.Poll(time.Now())
		time.Sleep(time.Millisecond)
	}
	player.Accuse(0, "a reason")
	for player.Status() != client.Ended && player.Report().Inputs < 80 {
		player.Poll(time.Now())
		time.Sleep(time.Millisecond)
	}
	ask := func(words ...string) AdminReport {
		return Must(Admin(t.Context(), AdminOptions{Destination: Destination{Address: server.Addr().String()}, Command: words}))
	}
	var reports []recorder.Report
	if Must(0, json.Unmarshal(ask("reports").Data, &reports)); len(reports) != 1 {
		t.Fatalf("the reports are %v", reports)
	}
	id, spaced := reports[0].ID, filepath.Join("my clips", "a b.hsrec")
	ask("clip " + id)
	ask("clip", id, spaced)
	for _, path := range []string{"report-" + id + ".hsrec", spaced} {
		if verdict := Must(VerifyEvidence(t.Context(), Recording{File: path}, server.Fingerprint())); verdict.Err() != nil {
			t.Errorf("%s:\n%v", path, verdict)
		}
	}
}
