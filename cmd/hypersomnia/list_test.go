//go:build unix

package main

import (
	"encoding/json"
	"strings"
	"syscall"
	"testing"
)

func TestServerIsFoundOnAListAndJoinedByItsInvite(t *testing.T) {
	t.Parallel()
	list := launch(t, t.TempDir(), "list", "serve", "--listen", "127.0.0.1:0")
	url := list.logs(`listening .*url=(\S+)`)
	server := launch(t, t.TempDir(), "server", "--listen", "127.0.0.1:0", "--list", url, "--bots", "2", "--no-record")
	fingerprint, invite := server.logs(`listening .*fingerprint=(\S+)`), server.logs(`invite=(\S+)`)

	var found struct {
		Servers []struct {
			Name, Map, Mode, Fingerprint, Invite string
			People, Bots                         int
		}
	}
	for len(found.Servers) == 0 || found.Servers[0].Bots != 2 {
		if err := json.Unmarshal(launch(t, t.TempDir(), "servers", "--list", url, "--json").succeeds(), &found); err != nil {
			t.Fatal(err)
		}
	}
	if s := found.Servers[0]; s.Name == "" || s.Map != "arena" || s.Mode != "deathmatch" || s.Fingerprint != fingerprint || s.Invite != invite {
		t.Errorf("%s is found as %+v", invite, s)
	}
	if asked := string(launch(t, t.TempDir(), "status", invite).succeeds()); !strings.Contains(asked, "2 bots") || !strings.Contains(asked, fingerprint) {
		t.Errorf("the status of the invite is %q", asked)
	}
	played := launch(t, t.TempDir(), "connect", invite, "--relay", "--headless", "--duration", "1s", "--no-record", "--json").succeeds()
	if !strings.Contains(string(played), `"path": "relay"`) || !strings.Contains(string(played), `"desyncs": 0`) {
		t.Errorf("the client printed %s", played)
	}
	for _, p := range []*process{server, list} {
		if err := p.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		p.succeeds()
	}
	gone := launch(t, t.TempDir(), "servers", "--list", url, "--json")
	if gone.logs("no list could be read"); gone.Wait() == nil || !strings.Contains(gone.stdout.String(), "can't reach the list at "+url) {
		t.Errorf("with no list, it printed %s", &gone.stdout)
	}
}
