//go:build nat

package nattest

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// hosted is a list, and a server behind a NAT that has announced to it.
type hosted struct {
	list, server    *process
	invite, link    string
	adminHome, port string
}

func host(t *testing.T, playerSide, serverSide nat, flags ...string) hosted {
	t.Helper()
	setNATs(t, playerSide, serverSide)
	h, home := hosted{adminHome: t.TempDir()}, t.TempDir()
	identity := launch(t, player, h.adminHome, "identity")
	identity.exitCode()
	if err := os.WriteFile(filepath.Join(home, "server.toml"), []byte("admins = ['"+strings.TrimSpace(identity.stdout.String())+"']"), 0o600); err != nil {
		t.Fatal(err)
	}
	h.list = launch(t, internet, t.TempDir(), "list", "serve", "--listen", listAddress)
	h.list.logs("listening")
	h.server = launch(t, server, home, append([]string{"server", "--listen", ":0", "--list", listAddress, "--bots", "3", "--no-record", "--json"}, flags...)...)
	h.port, h.invite, h.link = h.server.logs(`listening address=\S+:(\d+)`), h.server.logs(`invite=(\S+)`), h.server.logs(`link=(\S+)`)
	return h
}

func (hosted) relayedBytes(t *testing.T) float64 {
	t.Helper()
	response, err := http.Get("http://" + listAddress + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	count, err := strconv.ParseFloat(string(regexp.MustCompile(`\nhypersomnia_list_relayed_bytes_total (\S+)`).FindSubmatch(text)[1]), 64)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func (h hosted) join(t *testing.T, namespace string) *process {
	t.Helper()
	p := launch(t, namespace, t.TempDir(), "connect", h.invite, "--headless", "--duration", "6s", "--no-record", "--json")
	p.logs("playing")
	return p
}

func (p *process) playsBy(path string) {
	p.t.Helper()
	var report struct {
		Path                   string
		Inputs, Desyncs, Joins int
	}
	if code := p.exitCode(); code != 0 || json.Unmarshal(p.stdout.Bytes(), &report) != nil ||
		report.Path != path || report.Inputs < 300 || report.Desyncs > 0 || report.Joins != 1 {
		p.t.Errorf("want 6 s on the %s path with no desync, but the exit code is %d and the report %s", path, code, &p.stdout)
	}
}

func TestPortPreservingNATsGiveADirectPathThatOutlivesTheList(t *testing.T) {
	h := host(t, preserving, preserving, "--unlisted")
	if plain := launch(t, player, t.TempDir(), "connect", serverPublicIP+":"+h.port, "--headless", "--duration", "1s"); plain.exitCode() != 1 {
		t.Fatal("the NAT lets a player in without the list")
	}
	guest := h.join(t, player)
	if relayed := h.relayedBytes(t); relayed > 0 {
		t.Errorf("%v bytes were relayed", relayed)
	}
	h.list.signal(syscall.SIGKILL)
	guest.playsBy("direct")
}

func TestNATsThatKeepUnaskedFlowsGiveADirectPath(t *testing.T) {
	host(t, careless, careless).join(t, player).playsBy("direct")
}

func TestPlayerBehindTheServersOwnNATHasADirectPath(t *testing.T) {
	host(t, randomised, randomised).join(t, server).playsBy("direct")
}

func TestRandomisedPortsAreRelayedAndBansStillHold(t *testing.T) {
	h := host(t, randomised, randomised)
	h.join(t, player).playsBy("relay")
	if h.relayedBytes(t) == 0 {
		t.Error("nothing was relayed")
	}
	if launch(t, server, h.adminHome, "admin", "127.0.0.1:"+h.port, "ban", playerPublicIP, "1h").exitCode() != 0 {
		t.Fatal("the address can't be banned")
	}
	again := launch(t, player, t.TempDir(), "connect", h.invite, "--headless", "--duration", "1s")
	if again.logs("path=relay"); again.exitCode() != 1 || !strings.Contains(again.logged(), "banned") {
		t.Error("a new key got round the ban of its address")
	}
}
