//go:build nat && browser

package nattest

import (
	"encoding/json"
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/game/internal/run/hosting/admin"
)

func (h hosted) status(t *testing.T) admin.Status {
	t.Helper()
	var answer struct{ Data admin.Status }
	if asked := launch(t, server, h.adminHome, "admin", "127.0.0.1:"+h.port, "status", "--json"); asked.exitCode() != 0 ||
		json.Unmarshal(asked.stdout.Bytes(), &answer) != nil {
		t.Fatalf("the status is %s", &asked.stdout)
	}
	return answer.Data
}

// playInBrowser joins by a link, calls during, and plays on for some seconds. The server must have repaired no desync.
func (h hosted) playInBrowser(t *testing.T, p *browsertest.Page, link, path string, during func()) {
	t.Helper()
	p.Open(link + "?name=Zoe&join=1&verbose=1")
	if got := p.Wait("msg=joined").Value("path"); got != path {
		t.Errorf("the path is %s, want %s", got, path)
	}
	during()
	p.WaitScreen("team")
	p.Key("Enter")
	p.WaitScreen("match")
	places := map[string]bool{}
	for _, key := range []string{"KeyD", "KeyS", "KeyA", "KeyW"} {
		p.Hold(key, func() {
			for until := h.status(t).Tick + 120; h.status(t).Tick < until; time.Sleep(500 * time.Millisecond) {
				drawn := p.Fresh("msg=drawn")
				places[fmt.Sprintf("%.0f %.0f", drawn.Number("x"), drawn.Number("y"))] = true
			}
		})
	}
	if len(places) < 3 {
		t.Errorf("the player hardly moved: %v", places)
	}
	if players := h.status(t).Players; !slices.ContainsFunc(players, func(p admin.Player) bool { return p.Address.Addr().String() == playerPublicIP }) {
		t.Errorf("the server doesn't know the browser by its public address: %+v", players)
	}
	h.server.signal(syscall.SIGTERM)
	var report struct{ Joins, Repairs *int }
	if json.Unmarshal(h.server.stdout.Bytes(), &report) != nil || *report.Joins != 1 || *report.Repairs != 0 {
		t.Errorf("want one join and no repair: %s", &h.server.stdout)
	}
}

func TestBrowserHasADirectPathThatOutlivesTheList(t *testing.T) {
	h := host(t, preserving, preserving, "--unlisted")
	h.playInBrowser(t, browsertest.Start(t, browsertest.Options{Reach: listIP}), h.link, "direct", func() { h.list.signal(syscall.SIGKILL) })
}

func TestBrowserGoesFromTheListsPageThroughTheRelay(t *testing.T) {
	h, p := host(t, randomised, randomised), browsertest.Start(t, browsertest.Options{Reach: listIP})
	link := ""
	for link == "" { // the listing may be half a second old
		p.Open("http://" + listAddress)
		link = p.Eval("document.querySelector('a.play')?.href ?? ''")
	}
	h.playInBrowser(t, p, link, "relay", func() {
		if h.relayedBytes(t) == 0 {
			t.Error("nothing was relayed")
		}
	})
}
