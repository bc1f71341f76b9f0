package hosting

import (
	"bytes"
	"crypto/sha256"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func TestMapIsDownloadedOverANarrowLossyPathAndCached(t *testing.T) {
	t.Parallel()
	m := must(design.Island(5, 256))
	m.Name = "../" + strings.Repeat("w", arena.MaxNameBytes-3)
	file := must(arena.Encode(m))
	config := settings()
	config.Dir, config.Rotation = t.TempDir(), []string{"long.hsmap"}
	if err := os.WriteFile(config.Path("long.hsmap"), file, 0o600); err != nil {
		t.Fatal(err)
	}
	s := start(t, Options{Config: config})
	relay := must(link.NewRelay(s.Addr(), 1))
	t.Cleanup(relay.Close)
	relay.SetDefaultPath(link.Both(link.Conditions{Delay: 10 * time.Millisecond, Loss: 0.05, MaxDatagram: 1280}))

	line := must(dial.Dial(t.Context(), dial.Options{Address: relay.Addr().String(), Trust: s.Fingerprint()}))
	line.Host.Close()
	var downloaded atomic.Bool
	line.Config.Observers = []client.Observer{{Frame: func(view *client.View) {
		downloaded.CompareAndSwap(false, view.Status == client.Downloading)
	}}}
	visit := func() bool {
		downloaded.Store(false)
		arrive(t, secure.NewIdentity(), line.Config).plays(m.Name).quit()
		return downloaded.Load()
	}
	hash := sha256.Sum256(file)
	if err := line.Config.StoreMap(hash, file[:len(file)/2]); err != nil {
		t.Fatal(err)
	}
	if !visit() || !bytes.Equal(line.Config.LoadMap(hash), file) {
		t.Error("the damaged copy was not replaced")
	}
	if visit() || len(must(os.ReadDir(userfiles.Data("map-cache")))) != 1 {
		t.Error("the cached copy was not used")
	}
	for _, traffic := range relay.Traffic() {
		if largest := max(traffic.Up.Largest, traffic.Down.Largest); largest > link.MaxDatagram {
			t.Errorf("a datagram had %d bytes", largest)
		}
	}
}

// heckle stands between one client and the server. After each of the client's
// datagrams it sends, from the same address, old ones and broken ones.
func heckle(t *testing.T, server netip.AddrPort, active *atomic.Bool) netip.AddrPort {
	conn := must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		source := rand.NewChaCha8([32]byte{})
		rng := rand.New(source)
		var player netip.AddrPort
		var past [][]byte
		for buffer := make([]byte, 9000); ; {
			n, from, err := conn.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			if from == server {
				_, _ = conn.WriteToUDPAddrPort(buffer[:n], player)
				continue
			}
			player, past = from, append(past, bytes.Clone(buffer[:n]))
			all := [][]byte{past[len(past)-1]}
			if active.Load() {
				old := past[rng.IntN(len(past))]
				_, _ = source.Read(buffer)
				all = append(all, old, old[:rng.IntN(len(old))], buffer[:rng.IntN(1200)], buffer[:1201+rng.IntN(7000)])
				// A new number gets an old message past ENet's own check, and as far as ours.
				const unsequenced, groupAt = 0x49, 7
				if last := all[0]; len(old) > groupAt && len(last) > groupAt && old[2] == unsequenced && last[2] == unsequenced {
					renumbered := bytes.Clone(old)
					copy(renumbered[groupAt-1:], last[groupAt-1:groupAt+1])
					if renumbered[groupAt]%16 == 0 {
						renumbered[groupAt] += 8
						all = append(all, renumbered)
					}
				}
			}
			for _, datagram := range all {
				_, _ = conn.WriteToUDPAddrPort(datagram, server)
			}
		}
	}()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort()
}

func TestPlayGoesOnThroughRandomTruncatedOversizedAndReplayedDatagrams(t *testing.T) {
	t.Parallel()
	h := must(open(Options{Config: settings()}))
	s := h.start(t.Context())
	t.Cleanup(func() { s.Stop() })
	var active atomic.Bool
	g := arrive(t, secure.NewIdentity(), client.Config{Server: heckle(t, s.Addr(), &active), Pilot: lab.BotPilot(bot.Normal)}).plays("arena")
	active.Store(true)
	g.await("plenty has been dropped", func() bool {
		seen := h.monitor.latest.Load()
		return seen.socket.Malformed > 400 && seen.secure.Replayed > 3
	})
	g.say("still here")
	g.hears("still here")
	arrive(t, secure.NewIdentity(), light(s, "", "")).plays("arena")
	if report := g.quit(); report.Desyncs > 0 || report.Joins != 1 {
		t.Error(report)
	}
}
