package link_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"
	"time"

	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func eachTransport(t *testing.T, path link.Path, test func(*testing.T, *rig)) {
	t.Parallel()
	for name, on := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, on)
			r.shaper.SetDefaultPath(path)
			test(t, r)
		})
	}
}

func numbered(n, size int) []byte {
	message := bytes.Repeat([]byte{byte(n)}, max(size, 4))
	binary.LittleEndian.PutUint32(message, uint32(n))
	return message
}

func TestReliableChannelsDeliverOnceAndInOrderThroughABadLink(t *testing.T) {
	bad := link.Conditions{Delay: 10 * time.Millisecond, Jitter: 8 * time.Millisecond, Loss: 0.1, Duplicate: 0.2, MaxDatagram: 1280}
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		r.shaper.SetDefaultPath(link.Both(bad))
		var want [][]byte
		for i, size := range []int{0, 1, 1150, 1172, 1173, 5000, secure.MaxReliable, 7, 30000, 9} {
			want = append(want, numbered(i, size)[:size])
			r.server.send(link.Reliable, want[i])
			r.server.send(link.Bulk, want[i])
		}
		r.until(func() bool {
			return len(r.client.got[link.Reliable])+len(r.client.got[link.Bulk]) >= 2*len(want) && r.server.stats().QueuedBytes == 0
		})
		for _, channel := range []link.Channel{link.Reliable, link.Bulk} {
			if !slices.EqualFunc(r.client.got[channel], want, bytes.Equal) {
				t.Errorf("channel %d delivered other messages than were sent", channel)
			}
		}
	})
}

func TestUnreliableMessagesAreNeitherThrottledNorDoubled(t *testing.T) {
	uneven := link.Conditions{Delay: 30 * time.Millisecond, Jitter: 30 * time.Millisecond, Duplicate: 0.3}
	eachTransport(t, link.Both(uneven), func(t *testing.T, r *rig) {
		r.connect()
		const count = 240
		for i := range count {
			r.server.send(link.Unreliable, numbered(i, 20))
			r.server.send(link.Reliable, nil) // acknowledgements are what drive ENet's throttle
			r.run(3 * time.Millisecond)
		}
		r.until(func() bool { return len(r.client.got[link.Unreliable]) >= count })
		r.run(100 * time.Millisecond)
		got := r.client.got[link.Unreliable]
		if slices.IsSortedFunc(got, bytes.Compare) {
			t.Error("jitter reordered nothing")
		}
		slices.SortFunc(got, bytes.Compare)
		if distinct := len(slices.CompactFunc(slices.Clone(got), bytes.Equal)); len(got) != count || distinct != count {
			t.Errorf("got %d messages, %d distinct; want %d", len(got), distinct, count)
		}
	})
}

func TestLostReliableMessageHoldsUpNoOtherChannel(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		r.shaper.SetPath(r.client.Addr(), link.Path{Down: link.Conditions{MaxDatagram: 500}})
		r.server.send(link.Bulk, numbered(1, 1150))
		r.server.Flush()
		r.server.send(link.Reliable, numbered(2, 100))
		r.server.send(link.Unreliable, numbered(3, 100))
		r.until(func() bool { return len(r.client.got[link.Reliable]) == 1 && len(r.client.got[link.Unreliable]) == 1 })
		if len(r.client.got[link.Bulk]) != 0 {
			t.Fatal("a datagram over the path's limit arrived")
		}
		r.shaper.SetPath(r.client.Addr(), link.Path{})
		r.until(func() bool { return len(r.client.got[link.Bulk]) == 1 })
	})
}

func TestEverythingCrossesAPathThatDropsLargeDatagrams(t *testing.T) {
	narrow := link.Path{Up: link.Conditions{MaxDatagram: 576}, Down: link.Conditions{MaxDatagram: 1100}}
	eachTransport(t, narrow, func(t *testing.T, r *rig) {
		r.connect()
		want := [link.Channels][]byte{numbered(0, secure.MaxUnreliable), numbered(1, 1120), numbered(2, 30000)}
		for channel, message := range want {
			r.server.send(link.Channel(channel), message)
			r.client.send(link.Channel(channel), message)
		}
		for _, e := range []*end{r.server, r.client} {
			for channel, message := range want {
				r.until(func() bool { return len(e.got[channel]) > 0 || !e.open })
				if !slices.EqualFunc(e.got[channel], [][]byte{message}, bytes.Equal) {
					t.Fatalf("channel %d delivered %d messages; endings: %v", channel, len(e.got[channel]), e.ends)
				}
			}
		}
	})
}

func TestUnreliableMessageCostsAtMost56Bytes(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		want := uint64(38)
		if r.encrypted {
			want = 56
		}
		least := uint64(1 << 20) // a ping may share a datagram
		for range 5 {
			before := r.server.stats().SentBytes
			r.server.send(link.Unreliable, numbered(0, 10))
			r.server.Flush()
			least = min(least, r.server.stats().SentBytes-before-10)
		}
		if least != want {
			t.Errorf("overhead is %d bytes, want %d", least, want)
		}
	})
}

func TestStatsAgreeWithTheRelaysCount(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		if r.relay == nil {
			return
		}
		r.connect()
		r.shaper.SetDefaultPath(link.Path{Down: link.Conditions{Loss: 0.1}})
		r.server.send(link.Bulk, numbered(0, 50000))
		r.server.send(link.Unreliable, numbered(0, secure.MaxUnreliable))
		r.until(func() bool {
			traffic, stats := r.relay.Traffic()[r.client.Addr()], r.server.stats()
			return stats.QueuedBytes == 0 && stats.SentBytes == traffic.Down.Bytes && r.client.stats().SentBytes == traffic.Up.Bytes
		})
		down := r.relay.Traffic()[r.client.Addr()].Down
		if down.Largest > link.MaxDatagram || down.Largest < link.MaxDatagram-4 || down.Dropped == 0 {
			t.Errorf("downstream flow is %+v; want losses, and full datagrams of at most %d bytes", down, link.MaxDatagram)
		}
	})
}

func TestDatagramsGrowOnceAProbeHasCrossed(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		for _, e := range []*end{r.server, r.client} {
			r.until(func() bool {
				before := e.stats().SentBytes
				e.send(link.Unreliable, numbered(0, 1100))
				e.Flush()
				return e.stats().SentBytes-before <= 1100+56 // one datagram
			})
		}
	})
}

func TestSequenceNumbersWrapRound(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		if r.encrypted {
			return
		}
		r.connect()
		const batch = 500
		for sent := 0; sent < 1<<16+batch; sent += batch {
			for i := range batch {
				r.server.send(link.Reliable, numbered(sent+i, 4))
				r.server.send(link.Unreliable, nil)
			}
			got := &r.client.got
			r.until(func() bool { return len(got[link.Reliable]) >= batch && len(got[link.Unreliable]) >= batch })
			if !bytes.Equal(got[link.Reliable][batch-1], numbered(sent+batch-1, 4)) || len(got[link.Unreliable]) != batch {
				t.Fatalf("after %d messages the stream went wrong", sent)
			}
			*got = [link.Channels][][]byte{}
		}
	})
}

func TestDisconnectDeliversQueuedDataAndTheReason(t *testing.T) {
	eachTransport(t, link.Both(link.Conditions{Delay: 5 * time.Millisecond}), func(t *testing.T, r *rig) {
		r.connect()
		r.server.send(link.Reliable, numbered(7, 9000))
		r.client.send(link.Reliable, numbered(8, 10))
		r.server.Disconnect(r.server.peer, link.Refused)
		r.until(func() bool { return len(r.client.ends) > 0 })
		r.run(50 * time.Millisecond)
		want := []link.Reason{link.Refused}
		if !slices.Equal(r.client.ends, want) || !slices.Equal(r.server.ends, want) {
			t.Errorf("endings are %v and %v, want %v on each side", r.client.ends, r.server.ends, want)
		}
		if len(r.client.got[link.Reliable]) != 1 || len(r.server.got[link.Reliable]) != 0 {
			t.Error("want the last words delivered, and nothing received after hanging up")
		}

		old := r.server.peer
		r.connect()
		if r.server.peer == old || !errors.Is(r.server.Send(old, link.Reliable, nil), link.ErrNotConnected) {
			t.Error("the old Peer was reused")
		}
	})
}

func TestCloseTellsPeers(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		r.server.Close()
		r.until(func() bool { return len(r.client.ends) > 0 })
		if _, err := r.server.Connect(r.target); r.client.ends[0] != link.Shutdown || !errors.Is(err, link.ErrClosed) {
			t.Errorf("the client was told %q, and Connect after Close gave %v", r.client.ends[0], err)
		}
	})
}

func TestSendRefusesWhatIsOverALimit(t *testing.T) {
	eachTransport(t, link.Path{}, func(t *testing.T, r *rig) {
		r.connect()
		for channel := range link.Channels + 1 {
			if err := r.server.Send(r.server.peer, channel, make([]byte, channel.Limit()+1)); !errors.Is(err, link.ErrTooLarge) {
				t.Errorf("channel %d: got %v", channel, err)
			}
		}
		sent := 0
		for ; r.server.Send(r.server.peer, link.Bulk, numbered(sent, 60000)) == nil; sent++ {
		}
		if err := r.server.Send(r.server.peer, link.Bulk, numbered(0, 60000)); sent != link.MaxQueued/60000 || !errors.Is(err, link.ErrBacklog) {
			t.Fatalf("after %d messages got %v", sent, err)
		}
		r.until(func() bool { return len(r.client.got[link.Bulk]) == sent })
		r.server.send(link.Bulk, nil) // the refusals must have left the stream intact
		r.until(func() bool { return len(r.client.got[link.Bulk]) == sent+1 })
	})
}

// All cases share their waiting, which on a socket is real.
func TestTimeouts(t *testing.T) {
	t.Parallel()
	type trio struct {
		name                     string
		unanswered, healed, dead *rig
		started                  time.Time
	}
	var waiting []trio
	for _, name := range []string{"virtual,encrypted", "library,encrypted", "go-client", "go-server"} {
		c := trio{name: name, unanswered: newRig(t, transports[name]), healed: newRig(t, transports[name]), dead: newRig(t, transports[name])}
		c.healed.connect()
		c.dead.connect()
		for _, r := range []*rig{c.unanswered, c.healed, c.dead} {
			r.shaper.SetDefaultPath(link.Both(link.Conditions{Outage: true}))
		}
		c.unanswered.dial()
		c.healed.server.send(link.Reliable, numbered(1, 10))
		c.started = c.dead.now()
		waiting = append(waiting, c)
	}
	const step = 20 * time.Millisecond
	for ; len(waiting) > 0; time.Sleep(step) {
		waiting = slices.DeleteFunc(waiting, func(c trio) (done bool) {
			for _, r := range []*rig{c.unanswered, c.healed, c.dead} {
				r.server.drain()
				r.client.drain()
				if r.network != nil {
					r.network.Advance(step)
				}
			}
			if len(c.unanswered.client.ends) > 0 {
				c.healed.shaper.SetDefaultPath(link.Path{})
			}
			if len(c.dead.client.ends) == 0 || len(c.dead.server.ends) == 0 {
				return false
			}
			if took := c.dead.now().Sub(c.started); took < link.SilenceTimeout-2*link.PingInterval || c.dead.client.ends[0] != link.TimedOut {
				t.Errorf("%s: a dead link ended after %v with %q", c.name, took, c.dead.client.ends[0])
			}
			if !slices.Equal(c.unanswered.client.ends, []link.Reason{link.NoAnswer}) || len(c.unanswered.server.ends) > 0 {
				t.Errorf("%s: an unanswered call ended with %v", c.name, c.unanswered.client.ends)
			}
			if healed := c.healed.client; len(healed.ends) > 0 || len(healed.got[link.Reliable]) != 1 {
				t.Errorf("%s: a short outage ended with %v and delivered %d messages", c.name, healed.ends, len(healed.got[link.Reliable]))
			}
			return true
		})
	}
}

// An exchange includes its acknowledgement. Otherwise a reader that waits for a CPU would let the queue grow.
func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	for name, on := range transports {
		r := newRig(t, on)
		r.connect()
		message := numbered(0, 40)
		exchange := func() {
			r.server.send(link.Unreliable, message)
			r.server.send(link.Reliable, message)
			for received := 0; received < 2 || r.server.stats().QueuedBytes > 0; {
				r.server.Poll(0)
				if on.virtual {
					r.network.Advance(time.Millisecond)
				}
				if _, ok := r.client.Poll(time.Millisecond); ok {
					received++
				}
			}
		}
		for range 20 {
			exchange()
		}
		if allocs := testing.AllocsPerRun(100, exchange); allocs != 0 {
			t.Errorf("%s: %v allocations an exchange", name, allocs)
		}
	}
}
