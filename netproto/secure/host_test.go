package secure

import (
	"bytes"
	"encoding/hex"
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
	"hypersomnia/netproto/link"
)

// tap records what a Host hands to the transport.
type tap struct {
	link.Host
	sent [][]byte
}

func (t *tap) Send(to link.Peer, channel link.Channel, message []byte) error {
	t.sent = append(t.sent, bytes.Clone(message))
	return t.Host.Send(to, channel, message)
}

type pair struct {
	network        *link.Network
	server, client *Host
	wire           *tap
	peer           link.Peer
	events         map[link.Host][]link.Event
}

func newPair(seed uint64, clientProtocol string) *pair {
	p := &pair{network: link.NewNetwork(seed), events: map[link.Host][]link.Event{}}
	p.wire = &tap{Host: p.network.NewHost()}
	p.server = New(p.network.NewHost(), Config{IdentityFromSeed([32]byte{1}), "v1", p.network.Now})
	p.client = New(p.wire, Config{IdentityFromSeed([32]byte{2}), clientProtocol, p.network.Now})
	p.peer, _ = p.client.Connect(p.server.Addr())
	return p
}

func (p *pair) run(d time.Duration, others ...link.Host) {
	for range d / (10 * time.Millisecond) {
		for _, host := range append(others, p.client, p.server) {
			for event, ok := host.Poll(0); ok; event, ok = host.Poll(0) {
				event.Data = bytes.Clone(event.Data)
				p.events[host] = append(p.events[host], event)
			}
		}
		p.network.Advance(10 * time.Millisecond)
	}
}

func (p *pair) last(host link.Host) link.Event {
	if events := p.events[host]; len(events) > 0 {
		return events[len(events)-1]
	}
	return link.Event{}
}

func TestHandshakeProvesBothKeysAndBindsPasswords(t *testing.T) {
	p, other := newPair(1, "v1"), newPair(1, "v1")
	p.run(time.Second)
	other.run(time.Second)
	server, _ := p.client.Remote(p.peer)
	client, _ := p.server.Remote(p.last(p.server).Peer)
	elsewhere, _ := other.client.Remote(other.peer)
	if server.Key != IdentityFromSeed([32]byte{1}).Public() || client.Key != IdentityFromSeed([32]byte{2}).Public() {
		t.Fatal("a side learnt the wrong key")
	}
	password := NewPassword("swordfish", server.Key)
	if !password.Check(client.Binding, password.Prove(server.Binding)) {
		t.Error("the right password was refused")
	}
	if password.Check(client.Binding, NewPassword("Swordfish", server.Key).Prove(server.Binding)) {
		t.Error("a wrong password passed")
	}
	if password.Check(client.Binding, password.Prove(elsewhere.Binding)) {
		t.Error("another connection's proof passed")
	}
}

func TestWrongVersionIsNamed(t *testing.T) {
	p := newPair(1, "v2")
	p.run(time.Second)
	if got := p.events[p.client]; len(got) != 1 || got[0].Reason != link.WrongVersion || len(p.events[p.server]) > 0 {
		t.Errorf("the client saw %+v and the server %+v", got, p.events[p.server])
	}
}

func TestBorrowedProofOfIdentityFails(t *testing.T) {
	p := newPair(1, "v1")
	p.client.own.proof = newCredentials(NewIdentity(), "v1").proof
	p.run(time.Second)
	if len(p.events[p.server]) > 0 || p.last(p.client).Reason != link.HandshakeFailed {
		t.Errorf("the server saw %+v", p.events[p.server])
	}
}

func TestKeysOfSmallOrderAreRefused(t *testing.T) {
	// The eight points whose order divides 8, then two other spellings of the first.
	for _, text := range []string{
		"0100000000000000000000000000000000000000000000000000000000000000",
		"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
		"0000000000000000000000000000000000000000000000000000000000000000",
		"0000000000000000000000000000000000000000000000000000000000000080",
		"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
		"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85",
		"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
		"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa",
		"0100000000000000000000000000000000000000000000000000000000000080",
		"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	} {
		raw, _ := hex.DecodeString(text)
		// This signature, made with no secret, holds for one message in eight or more.
		key, signature := PublicKey(raw), Signature{1}
		forged := newCredentials(NewIdentity(), "v1")
		for !key.Verify(staticKeyPurpose, forged.static.Public, signature) {
			forged = newCredentials(NewIdentity(), "v1")
		}
		forged.proof = slices.Concat(key[:], signature[:])

		asClient, asServer := newPair(1, "v1"), newPair(1, "v1")
		asClient.client.own, asServer.server.own = forged, forged
		for _, p := range []*pair{asClient, asServer} {
			p.run(time.Second)
			if len(p.events[p.server]) > 0 || p.last(p.client).Reason != link.HandshakeFailed {
				t.Errorf("key %s: the server saw %+v and the client %+v", text, p.events[p.server], p.events[p.client])
			}
		}
	}
}

func TestReplayedAndDamagedMessagesAreDroppedAndCounted(t *testing.T) {
	p := newPair(1, "v1")
	p.run(time.Second)
	secret := []byte("attack at dawn")
	_ = p.client.Send(p.peer, link.Unreliable, secret)
	public := IdentityFromSeed([32]byte{2}).Public()
	if all := slices.Concat(p.wire.sent...); bytes.Contains(all, secret) || bytes.Contains(all, public[:]) {
		t.Error("the message or the client's key is readable on the wire")
	}
	sealed := p.wire.sent[len(p.wire.sent)-1]
	renumbered := slices.Concat([]byte{9, 0}, sealed[counterBytes:])
	for _, bad := range [][]byte{sealed, renumbered, sealed[:5], nil} {
		_ = p.wire.Send(p.peer, link.Unreliable, bad)
	}
	_ = p.client.Send(p.peer, link.Unreliable, secret)
	p.run(time.Second)
	if got := p.server.Drops(); got != (Drops{Forged: 3, Replayed: 1}) || len(p.events[p.server]) != 3 {
		t.Errorf("drops are %+v, events %+v", got, p.events[p.server])
	}

	_ = p.wire.Send(p.peer, link.Reliable, sealed[counterBytes:]) // the same counter, on another channel
	p.run(time.Second)
	if got := p.last(p.server); got.Kind != link.Disconnected || got.Reason != link.BadData {
		t.Errorf("a forged reliable message led to %+v", got)
	}
}

func TestBulkThatOvertakesTheHandshakeIsKept(t *testing.T) {
	for seed := range uint64(30) {
		p := newPair(seed, "v1")
		p.network.SetDefaultPath(link.Both(link.Conditions{Delay: 50 * time.Millisecond, Jitter: 50 * time.Millisecond}))
		for len(p.events[p.client]) == 0 {
			p.run(10 * time.Millisecond)
		}
		_ = p.client.Send(p.peer, link.Bulk, []byte("early"))
		p.run(time.Second)
		if got := p.events[p.server]; len(got) != 2 || string(got[1].Data) != "early" {
			t.Fatalf("seed %d: the server saw %+v", seed, got)
		}
	}
}

func TestUnfinishedHandshakesAreLimitedInNumberAndTime(t *testing.T) {
	p := newPair(1, "v1")
	p.run(2 * time.Second)
	// The first address tries to take every handshake, and the second gets those that it had to leave.
	greedy, late := p.network.NewHost(), p.network.NewHost()
	for _, mute := range []link.Host{greedy, late} {
		for range MaxHandshakes {
			_, _ = mute.Connect(p.server.Addr())
		}
		p.run(100*time.Millisecond, greedy, late)
	}
	p.run(HandshakeTimeout+time.Second, greedy, late)
	for mute, begun := range map[link.Host]int{greedy: maxFromAddress, late: MaxHandshakes - maxFromAddress} {
		reasons := map[link.Reason]int{}
		for _, event := range p.events[mute] {
			if event.Kind == link.Disconnected {
				reasons[event.Reason]++
			}
		}
		if reasons[link.Busy] != MaxHandshakes-begun || reasons[link.TimedOut] != begun {
			t.Errorf("endings are %v, want %d to have begun", reasons, begun)
		}
	}
	if len(p.server.peers) != 1 || len(p.events[p.server]) != 1 {
		t.Errorf("%d peers are left, after %d events", len(p.server.peers), len(p.events[p.server]))
	}
}

func directions(t testing.TB) (out, in *direction) {
	own := newCredentials(IdentityFromSeed([32]byte{}), "v1")
	initiator, responder := newHandshake(&own, true), newHandshake(&own, false)
	first, _ := initiator.greet()
	second, _, _ := responder.step(first)
	third, a, _ := initiator.step(second)
	_, b, err := responder.step(third)
	if err != nil {
		t.Fatal(err)
	}
	return &a.out, &b.in
}

func TestReplayWindowMatchesASetAcrossCounterWraps(t *testing.T) {
	sender, receiver := directions(t)
	property.Check(t, func(t *rapid.T) {
		out, in := *sender, *receiver
		seen, next := map[int]bool{}, 0
		offsets := rapid.OneOf(rapid.IntRange(-3, 3), rapid.IntRange(-replayWindow-2, -replayWindow+2), rapid.IntRange(-2000, 30000))
		for _, offset := range rapid.SliceOfN(offsets, 1, 40).Draw(t, "offsets") {
			counter := max(next+offset, 0)
			out.next[link.Unreliable] = uint64(counter)
			_, err := in.open(nil, link.Unreliable, out.seal(nil, link.Unreliable, nil))
			if fresh := !seen[counter] && counter >= next-replayWindow; fresh != (err == nil) || !fresh && !errors.Is(err, errReplayed) {
				t.Fatalf("counter %d after %d: %v", counter, next-1, err)
			}
			seen[counter], next = true, max(next, counter+1)
		}
	})
}

func FuzzOpen(f *testing.F) {
	f.Add(make([]byte, 40), uint8(0))
	f.Add(bytes.Repeat([]byte{0, 0x80}, 20), uint8(0))
	_, in := directions(f)
	f.Fuzz(func(t *testing.T, sealed []byte, channel uint8) {
		if _, err := in.open(nil, link.Channel(channel)%link.Channels, sealed); err == nil || in.next != [link.Channels]uint64{} {
			t.Fatal("a message made without the key had an effect")
		}
	})
}

func FuzzHandshake(f *testing.F) {
	own := newCredentials(IdentityFromSeed([32]byte{}), "v1")
	greeting, _ := newHandshake(&own, true).greet()
	f.Add(greeting, make([]byte, 160))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		initiator, responder := newHandshake(&own, true), newHandshake(&own, false)
		_, _ = initiator.greet()
		_, a, _ := initiator.step(second)
		_, b, err := responder.step(first)
		if err == nil {
			_, b, _ = responder.step(second)
		}
		if a != nil || b != nil {
			t.Fatal("a handshake finished without the other side's keys")
		}
	})
}
