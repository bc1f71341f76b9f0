package hosting

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/netproto/secure"
)

func TestAnAdminFetchesAReportsClipAndBansItsKey(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "server.hsrec")
	s := start(t, Options{Config: settings(), Record: capture.Target{Path: path}})
	cheat := secure.NewIdentity()
	suspect := arrive(t, cheat, client.Config{Server: s.Addr(), Name: "Mallory"}).plays("arena")
	victim := arrive(t, secure.NewIdentity(), client.Config{Server: s.Addr(), Name: "Vic"}).plays("arena")
	victim.client.Post(func(c *client.Client) { c.Accuse(0, "<b>aimbot</b>") })

	var reports []capture.Report
	eventually(t, "the report is listed", func() bool { return json.Unmarshal(ask(t, s, "reports").Data, &reports) == nil && len(reports) == 1 })
	if listed := order(t, s, "reports"); !strings.Contains(listed, "<b>aimbot</b>") || order(t, s, "reports 2") != "none" || ask(t, s, "clip nothing").OK {
		t.Error(listed)
	}
	remote := must(dial.Administer(t.Context(), dial.Options{Address: s.Addr().String(), Trust: s.Fingerprint()}))
	defer remote.Close()
	var verdict *evidence.Verdict
	eventually(t, "the suspect has signed the moment", func() bool {
		clip := must(admin.FetchClip(t.Context(), reports[0].ID, remote.Ask))
		verdict = must(evidence.Verify(t.Context(), must(recording.Scan(bytes.NewReader(clip), int64(len(clip)), nil)), s.Fingerprint()))
		if verdict.Status != evidence.OK {
			t.Fatalf("%d bytes:\n%v", len(clip), verdict)
		}
		return verdict.ToTick >= reports[0].Tick && !slices.ContainsFunc(verdict.Players[0].Unsigned, func(s evidence.Span) bool { return s.To >= reports[0].Tick })
	})
	if order(t, s, "close "+reports[0].ID); !strings.Contains(order(t, s, "reports"), "closed") {
		t.Error("the report is still open")
	}
	order(t, s, "ban "+verdict.Players[0].Fingerprint)
	suspect.isTold(wire.CauseBanned)
	if s.Stop(); bytes.Contains(must(os.ReadFile(path)), []byte("127.0.0.1")) {
		t.Error("the recording holds an address")
	}
	if library.Protected(path) {
		t.Error("the closed report still holds its recording")
	}
}
