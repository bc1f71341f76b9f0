package dial

import (
	"bytes"
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestServersKeyIsRememberedAndAChangeIsNoticed(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	first, second := secure.PublicKey{1}, secure.PublicKey{2}
	meet := func(key secure.PublicKey, o Options) error {
		o.Address = "127.0.0.1:9"
		line := must(Dial(t.Context(), o))
		defer line.Host.Close()
		return line.Config.Trust(key)
	}
	if err := errors.Join(meet(first, Options{}), meet(first, Options{}), meet(second, Options{WarnOnly: true})); err != nil {
		t.Fatal(err)
	}
	if meet(second, Options{WarnOnly: true, Password: "secret"}) == nil || meet(first, Options{Trust: second.Fingerprint()}) == nil {
		t.Error("a stranger was trusted")
	}
	changed, ok := errors.AsType[*ChangedKeyError](meet(second, Options{}))
	if !ok || changed.Was != first.Fingerprint() {
		t.Fatalf("got %v", changed)
	}
	if err := errors.Join(changed.Accept(), meet(second, Options{}), meet(first, Options{Trust: first.Fingerprint()}), meet(first, Options{})); err != nil {
		t.Error(err)
	}
}

func TestKnownServersMatchTheGoldenFile(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	address := must(discovery.ParseAddress("Play.Example.org"))
	if err := remember(address.String(), secure.Fingerprint{1}); err != nil {
		t.Fatal(err)
	}
	if got := must(os.ReadFile(knownPath())); !bytes.Equal(got, must(os.ReadFile("testdata/known-servers-v1.toml"))) || must(recall(address.String()))[0] != 1 {
		t.Errorf("wrote:\n%s", got)
	}
}

func TestOtherVersionAndSilenceAreExplained(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	socket := must(enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0"), Accept: 1}))
	other := secure.New(socket, secure.Config{Identity: secure.NewIdentity(), Protocol: "the future", Now: time.Now})
	defer other.Close()
	line := must(Dial(t.Context(), Options{Address: other.Addr().String()}))
	defer line.Host.Close()
	c := client.New(line.Host, line.Config)
	for c.Status() != client.Ended {
		other.Poll(time.Millisecond)
		c.Poll(time.Now())
	}
	if got := line.Explain(c.Err()).Error(); !strings.Contains(got, "different version of the game") {
		t.Error(got)
	}
	if got := line.Explain(&client.LostError{Reason: link.NoAnswer}).Error(); !strings.Contains(got, "no answer from 127.0.0.1") || !strings.Contains(got, "firewall") {
		t.Error(got)
	}
}

func TestCacheDropsTheMapsUsedLongestAgo(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	for i := range byte(3) {
		if err := errors.Join(storeMap([32]byte{i}, make([]byte, 100)), os.Chtimes(cachePath([32]byte{i}), time.Time{}, time.Unix(1000+int64(i), 0))); err != nil {
			t.Fatal(err)
		}
	}
	loadMap([32]byte{0})
	if err := trimCache(filepath.Dir(cachePath([32]byte{})), 250); err != nil || loadMap([32]byte{0}) == nil || loadMap([32]byte{1}) != nil || loadMap([32]byte{2}) == nil {
		t.Errorf("the wrong map was dropped: %v", err)
	}
}

func TestRepliesCannotSteerATerminal(t *testing.T) {
	if got := printable("a  b\n\x1b[2J\r\u009bé"); got != "a  b\n[2Jé" {
		t.Errorf("got %q", got)
	}
}
