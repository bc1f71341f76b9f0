package game_test

import (
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/run/capture"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/hostconfig"
)

func TestAdminSavesAReportsClip(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	t.Chdir(t.TempDir())
	config := hostconfig.Default()
	config.Listen, config.Bots, config.Admins = "127.0.0.1:0", 1, []game.Fingerprint{Must(game.PlayerFingerprint())}
	server := Must(hosting.Start(t.Context(), hosting.Options{Config: config, Record: capture.Target{Automatic: true}}))
	defer server.Stop()

	line := Must(dial.Dial(t.Context(), dial.Options{Address: server.Addr().String()}))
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
	ask := func(words ...string) *game.Report {
		return Must(game.Admin(t.Context(), game.AdminOptions{Destination: game.Destination{Address: server.Addr().String()}, Command: words}))
	}
	var reports struct{ Data []capture.Report }
	if Must(0, json.Unmarshal(Must(json.Marshal(ask("reports"))), &reports)); len(reports.Data) != 1 {
		t.Fatalf("the reports are %v", reports)
	}
	id, spaced := reports.Data[0].ID, filepath.Join("my clips", "a b.hsrec")
	ask("clip " + id)
	ask("clip", id, spaced)
	for _, path := range []string{"report-" + id + ".hsrec", spaced} {
		if verdict := Must(game.VerifyEvidence(t.Context(), game.Recording{File: path}, server.Fingerprint())); verdict.Err() != nil {
			t.Errorf("%s:\n%v", path, verdict)
		}
	}
}
