//go:build cgo && linux

package enet_test

import (
	"testing"
	"time"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/enet/internal/wallclock"
	"hypersomnia/netproto/link"
)

func TestSteppingTheWallClockDropsNobody(t *testing.T) {
	server := kind{}.listen(t, enet.Config{Accept: 1})
	client, peer := kind{}.join(t, server)
	for _, step := range []time.Duration{15 * time.Second, -15 * time.Second, time.Hour, -time.Hour} {
		// The step comes while a message is unacknowledged and its sender waits.
		if err := client.Send(peer, link.Reliable, []byte("before")); err != nil {
			t.Fatalf("before a step of %v: %v", step, err)
		}
		stepped := make(chan struct{})
		time.AfterFunc(10*time.Millisecond, func() {
			wallclock.Step(step)
			close(stepped)
		})
		if event, ok := client.Poll(100 * time.Millisecond); ok {
			t.Fatalf("a step of %v led to %+v", step, event)
		}
		<-stepped
		await(t, server, client, link.Received)
		if err := client.Send(peer, link.Reliable, []byte("after")); err != nil {
			t.Fatalf("after a step of %v: %v", step, err)
		}
		await(t, server, client, link.Received)
		if got := client.Stats(peer).RoundTrip; got > link.SilenceTimeout/10 {
			t.Errorf("after a step of %v the round trip is %v", step, got)
		}
	}
}
