package link_test

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"time"

	"hypersomnia/netproto/link"
)

func ExampleNetwork() {
	network := link.NewNetwork(1)
	network.SetDefaultPath(link.Both(link.Conditions{Delay: 50 * time.Millisecond}))
	server, client := network.NewHost(), network.NewHost()
	if _, err := client.Connect(server.Addr()); err != nil {
		panic(err)
	}
	for range 200 {
		if event, ok := client.Poll(0); ok && event.Kind == link.Connected {
			_ = client.Send(event.Peer, link.Reliable, []byte("hello"))
			client.Flush()
		}
		for event, ok := server.Poll(0); ok; event, ok = server.Poll(0) {
			if event.Kind == link.Received {
				fmt.Printf("%s after %d ms\n", event.Data, network.Now().UnixMilli())
			}
		}
		network.Advance(time.Millisecond)
	}
	// Output: hello after 150 ms
}

// arrivals sends a message a tick over a lossy path, and returns each one's delay.
func arrivals(t *testing.T, seed uint64, channel link.Channel) []time.Duration {
	network := link.NewNetwork(seed)
	r := &rig{t: t, network: network, now: network.Now}
	r.server, r.client = &end{t: t, Host: network.NewHost()}, &end{t: t, Host: network.NewHost()}
	r.target = r.server.Addr()
	lossy := link.Conditions{Delay: 50 * time.Millisecond, Jitter: 5 * time.Millisecond}
	network.SetDefaultPath(link.Both(lossy))
	r.connect()
	lossy.Loss = 0.2
	network.SetDefaultPath(link.Both(lossy))

	var delays []time.Duration
	for range 500 {
		sent, before := network.Now(), len(r.client.got[channel])
		r.server.send(channel, nil)
		r.until(func() bool {
			return len(r.client.got[channel]) > before || channel == link.Unreliable && network.Now().Sub(sent) > 60*time.Millisecond
		})
		if len(r.client.got[channel]) > before {
			delays = append(delays, network.Now().Sub(sent))
		}
	}
	return delays
}

func TestTheSeedDecidesTheRun(t *testing.T) {
	first := arrivals(t, 1, link.Unreliable)
	if !slices.Equal(first, arrivals(t, 1, link.Unreliable)) || slices.Equal(first, arrivals(t, 2, link.Unreliable)) {
		t.Error("want the same run from the same seed, and another from another")
	}
	if len(first) < 370 || len(first) > 430 || slices.Min(first) < 45*time.Millisecond || slices.Max(first) > 56*time.Millisecond {
		t.Errorf("%d of 500 arrived, after %v to %v", len(first), slices.Min(first), slices.Max(first))
	}
}

func TestALostReliableMessageCostsARoundTrip(t *testing.T) {
	late := slices.DeleteFunc(arrivals(t, 1, link.Reliable), func(d time.Duration) bool { return d < 60*time.Millisecond })
	if len(late) < 70 || len(late) > 130 || slices.Min(late) < 140*time.Millisecond {
		t.Errorf("%d of 500 were late, the least by %v", len(late), slices.Min(late))
	}
}

func TestRelayStaysOnLoopback(t *testing.T) {
	if _, err := link.NewRelay(netip.MustParseAddrPort("192.0.2.1:1"), 1); err == nil {
		t.Error("a relay to another machine was made")
	}
}
