package link

import (
	"bytes"
	"encoding/binary"
	"math"
	"net/netip"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
)

// duet is two connected endpoints on a virtual network.
type duet struct {
	network  *Network
	from, to *virtualHost
	peer     Peer // from's
	got      [Channels][][]byte
	ends     []Reason
}

func newDuet(seed uint64, path Path) *duet {
	d := &duet{network: NewNetwork(seed)}
	d.network.SetDefaultPath(path)
	d.from, d.to = d.network.NewHost().(*virtualHost), d.network.NewHost().(*virtualHost)
	d.peer, _ = d.from.Connect(d.to.Addr())
	d.run(100 * time.Millisecond)
	return d
}

func (d *duet) run(span time.Duration) {
	for range span / (5 * time.Millisecond) {
		for _, host := range []Host{d.from, d.to} {
			for event, ok := host.Poll(0); ok; event, ok = host.Poll(0) {
				switch event.Kind {
				case Received:
					d.got[event.Channel] = append(d.got[event.Channel], bytes.Clone(event.Data))
				case Disconnected:
					d.ends = append(d.ends, event.Reason)
				}
			}
		}
		d.network.Advance(5 * time.Millisecond)
	}
}

// forge hands the called end a datagram of these commands, as if from the caller.
func (d *duet) forge(commands []byte) {
	c := d.to.connections[0]
	datagram := binary.BigEndian.AppendUint32(nil, (flagStamped|uint32(c.sessionIn)<<sessionShift|uint32(c.slot))<<16)
	d.from.socket.Send(d.to.Addr(), append(datagram, commands...))
}

func TestAnyTrafficSurvivesAnyWeather(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		narrow := Conditions{MaxDatagram: rapid.SampledFrom([]int{0, 576, 1100}).Draw(t, "largest")}
		d := newDuet(rapid.Uint64().Draw(t, "seed"), Both(narrow))
		narrow.Delay, narrow.Jitter, narrow.Duplicate = 40*time.Millisecond, 40*time.Millisecond, 0.2
		narrow.Loss = rapid.Float64Range(0, 0.3).Draw(t, "loss")
		d.network.SetDefaultPath(Both(narrow))
		var sent [Channels][][]byte
		for i := range rapid.IntRange(1, 30).Draw(t, "messages") {
			channel := Channel(rapid.IntRange(0, int(Channels)-1).Draw(t, "channel"))
			message := bytes.Repeat([]byte{byte(i)}, rapid.IntRange(1, min(channel.Limit(), 20000)).Draw(t, "size"))
			if err := d.from.Send(d.peer, channel, message); err != nil {
				t.Fatal(err)
			}
			sent[channel] = append(sent[channel], message)
			d.run(5 * time.Millisecond)
		}
		d.run(2 * time.Second)
		d.network.SetDefaultPath(Both(Conditions{MaxDatagram: narrow.MaxDatagram}))
		d.run(3 * time.Second)
		for _, channel := range []Channel{Reliable, Bulk} {
			if !slices.EqualFunc(d.got[channel], sent[channel], bytes.Equal) {
				t.Fatalf("channel %d delivered %d of %d messages; endings %v", channel, len(d.got[channel]), len(sent[channel]), d.ends)
			}
		}
		for _, message := range d.got[Unreliable] {
			i := slices.IndexFunc(sent[Unreliable], func(m []byte) bool { return bytes.Equal(m, message) })
			if i < 0 {
				t.Fatal("an unreliable message arrived twice, or altered")
			}
			sent[Unreliable][i] = nil
		}
	})
}

func TestFragmentedUnreliableMessagesOutlastTheirNumbers(t *testing.T) {
	d := newDuet(1, Both(Conditions{MaxDatagram: 576}))
	message := make([]byte, 600)
	for i := range math.MaxUint16 + 10 {
		_ = d.from.Send(d.peer, Unreliable, message)
		if d.run(5 * time.Millisecond); len(d.got[Unreliable]) != 1 {
			t.Fatalf("message %d was lost", i)
		}
		d.got[Unreliable] = d.got[Unreliable][:0]
	}
}

func TestAPathThatNarrowsEndsInATimeout(t *testing.T) {
	d := newDuet(1, Path{})
	d.network.SetDefaultPath(Both(Conditions{MaxDatagram: 1100}))
	_ = d.from.Send(d.peer, Bulk, make([]byte, 5000))
	d.run(stallTimeout + SilenceTimeout + time.Second)
	if !slices.Equal(d.ends, []Reason{TimedOut, TimedOut}) {
		t.Errorf("endings are %v", d.ends)
	}
}

func TestCommandsAfterAHoleAreHeldWithinALimit(t *testing.T) {
	d := newDuet(1, Path{})
	for i := range uint16(3000) {
		d.forge(append(appendCommand(nil, kindReliable|flagWantsAck, uint8(Bulk), 2+i, 1000), make([]byte, 1000)...))
		d.run(5 * time.Millisecond)
	}
	held := len(d.to.connections[0].inStreams[Bulk].early)
	d.forge(appendCommand(nil, kindReliable|flagWantsAck, uint8(Bulk), 1, 0))
	d.run(5 * time.Millisecond)
	if held*1000 > maxEarlyBytes || held < 1000 || len(d.got[Bulk]) != held+1 {
		t.Errorf("%d commands were held, and %d delivered once the hole was filled", held, len(d.got[Bulk]))
	}
}

func TestFragmentsThatDoNotJoinUpEndTheConnection(t *testing.T) {
	d := newDuet(1, Path{})
	d.forge(appendFragment(nil, kindFragment|flagWantsAck, uint8(Reliable), 1, 1, make([]byte, 2000), 1, 1000))
	d.run(100 * time.Millisecond)
	if !slices.Equal(d.ends, []Reason{BadData, BadData}) || len(d.got[Reliable]) > 0 {
		t.Errorf("endings are %v", d.ends)
	}
}

// FuzzEndpoint feeds two datagrams to an open connection, and the first also as it is to both ends and to a caller.
func FuzzEndpoint(f *testing.F) {
	message := make([]byte, 600)
	call := appendUint32s(terms{maxDatagram: MaxDatagram, channels: 3, id: 1}.appendTo(appendCommand(nil, kindConnect|flagWantsAck, controlChannel, 1)), 0)
	answer := terms{maxDatagram: MaxDatagram, channels: 3, id: 2}.appendTo(appendCommand(nil, kindAccept|flagWantsAck, controlChannel, 1))
	f.Add(append([]byte{0x8f, 0xff, 0, 0}, call...), []byte(appendCommand(nil, kindAck, controlChannel, 1, 1, 0)))
	f.Add(append([]byte{0x80, 2, 0, 0}, answer...), []byte(appendCommand(nil, kindDisconnect|flagWantsAck, controlChannel, 2, 0, 1)))
	f.Add([]byte(appendCommand(nil, kindReliable|flagWantsAck, 1, 2, 0)), []byte(appendCommand(nil, kindUnsequenced, 0, 0, 1, 0)))
	for _, kind := range []uint8{kindFragment | flagWantsAck, kindUnreliableFragment} {
		f.Add([]byte(appendFragment(nil, kind, 0, 2, 1, message, 1, 520)), []byte(appendFragment(nil, kind, 0, 1, 1, message, 0, 520)))
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		d := newDuet(1, Path{})
		_, _ = d.from.Connect(netip.MustParseAddrPort("192.0.2.1:1")) // nobody is there, so it stays dialling
		_ = d.to.Send(d.to.connections[0].peer, Bulk, make([]byte, 3000))
		d.to.Flush()
		d.forge(first)
		d.forge(second)
		for _, c := range slices.Concat(d.from.connections, d.to.connections) {
			c.host.receive(c.remote, append([]byte{}, first...))
		}
		d.run(50 * time.Millisecond)
		for _, c := range slices.Concat(d.from.connections, d.to.connections) {
			queued, unsettled := 0, 0
			for _, s := range c.streams {
				for _, o := range s.queue {
					if unsettled++; !o.acknowledged {
						queued += len(o.data())
					}
				}
			}
			if queued != c.stats.QueuedBytes || unsettled != c.unsettled || c.datagramBytes > MaxDatagram || c.earlyBytes < 0 {
				t.Fatalf("the books do not balance: %+v", c)
			}
		}
		for channel, messages := range d.got {
			if slices.ContainsFunc(messages, func(m []byte) bool { return len(m) > Channel(channel).Limit() }) {
				t.Fatal("a message over its limit was delivered")
			}
		}
	})
}

// BenchmarkNetwork is a tick's exchange between a client and its server.
func BenchmarkNetwork(b *testing.B) {
	d := newDuet(1, Path{})
	d.network.SetDefaultPath(Both(Conditions{Delay: 50 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.03}))
	message, back := make([]byte, 40), d.to.connections[0].peer
	for b.Loop() {
		_, _ = d.from.Send(d.peer, Unreliable, message), d.to.Send(back, Unreliable, message)
		for _, host := range []Host{d.from, d.to} {
			for _, ok := host.Poll(0); ok; _, ok = host.Poll(0) {
			}
		}
		d.network.Advance(time.Second / 60)
	}
}
