package admin

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/netproto/secure"
)

// cabinet is a server with one clip, which takes a few requests to cut.
type cabinet struct {
	Server
	clip     []byte
	requests int
	// changeAt is the request at which another admin has the clip cut again.
	changeAt int
}

func (c *cabinet) Role(secure.Fingerprint) wire.Role { return wire.RoleModerator }
func (c *cabinet) Evidence() Evidence                { return c }
func (c *cabinet) CutClip(string) error              { return nil }

func (c *cabinet) Reports() []capture.Report {
	var r capture.Report
	r.By, r.Accused.Name, r.Reason = strings.Repeat("<", 48), strings.Repeat("<", 48), strings.Repeat("<", 240)
	r.ID, r.File, r.Accused.Fingerprint = "01234567", strings.Repeat("f", 60), strings.Repeat("0", 32)
	all := make([]capture.Report, capture.MaxReports)
	for i := range all {
		all[i] = r
	}
	return all
}

func (c *cabinet) Clip(string) ([]byte, error) {
	if c.requests++; c.requests < 3 {
		return nil, nil
	}
	if c.requests == c.changeAt {
		c.clip[0]++
	}
	return c.clip, nil
}

func TestClipsAndReportsFitTheReplies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, changeAt := range []int{0, 5} {
			server := &cabinet{clip: make([]byte, 100_000), changeAt: changeAt}
			_, _ = rand.NewChaCha8([32]byte{}).Read(server.clip)
			console := New(server, nil, nil, time.Now)
			ask := func(_ context.Context, line string) (wire.AdminReply, error) {
				var reply wire.AdminReply
				console.Run(secure.Fingerprint{}, line, func(r wire.AdminReply) { reply = r })
				if !reply.OK || len(reply.Data) > MaxDataBytes {
					t.Fatalf("%s: %s, with %d bytes", line, reply.Text, len(reply.Data))
				}
				return reply, nil
			}
			if clip, err := FetchClip(t.Context(), "01234567", ask); (err != nil) != (changeAt > 0) || err == nil && !bytes.Equal(clip, server.clip) {
				t.Errorf("changed at %d: %d bytes, %v", changeAt, len(clip), err)
			}
			_, _ = ask(t.Context(), "reports 3")
		}
	})
}

func (*cabinet) CloseReport(string, bool) error { return errors.ErrUnsupported }
