package secure

import (
	"bytes"
	"errors"
	"net/netip"
	"slices"
	"time"

	"hypersomnia/netproto/link"
)

// Limits on connections that have not yet proved a key.
const (
	// HandshakeTimeout is how long a handshake may take once the link is up.
	HandshakeTimeout = 5 * time.Second
	// MaxHandshakes bounds both the incoming handshakes under way and those
	// begun in one second. Further callers are told link.Busy.
	MaxHandshakes = 96

	// maxFromAddress of a second's handshakes may come from one address. That
	// lets a roomful of players in at once, and leaves some for everybody else.
	maxFromAddress = MaxHandshakes * 3 / 4

	maxEarlyMessages = 16
	maxEarlyBytes    = 2 * link.MaxReliable
	// maxSkips bounds the work of one Poll, so that junk cannot hold up its caller.
	maxSkips = 256
)

// Config describes a Host.
type Config struct {
	Identity Identity
	// Protocol names the application and its version. Hosts that differ in it
	// part with link.WrongVersion.
	Protocol string
	// Now is the clock: time.Now, or that of a link.Network.
	Now func() time.Time
}

// Remote is what a handshake proved.
type Remote struct {
	Key     PublicKey
	Binding Binding
}

// Drops counts what a Host has refused.
type Drops struct {
	Forged     uint64 // messages that failed authentication
	Replayed   uint64 // unreliable messages seen before, or too old to tell
	Handshakes uint64 // refused, failed or timed out
}

// Host is an encrypted link.Host. It reports Connected only after the handshake,
// and never mentions a caller that fails it. Messages are limited to
// MaxUnreliable and MaxReliable.
type Host struct {
	inner link.Host
	now   func() time.Time
	id    Identity
	own   credentials
	peers map[link.Peer]*peer
	drops Drops

	farewells []*farewell

	shaking     []*peer // oldest first
	secondStart time.Time
	begun       []netip.Addr // of the incoming handshakes since secondStart

	early  []link.Event // still sealed; see handshakeMessage
	sealed []byte
	opened []byte
}

type peer struct {
	id        link.Peer
	dialled   bool
	hungUp    bool
	deadline  time.Time
	handshake *handshake
	session   *session
	farewell  *farewell // set for a caller who is being turned away
	early     []link.Event
}

// New wraps a host, and takes it over.
func New(inner link.Host, config Config) *Host {
	return &Host{
		inner: inner, now: config.Now, id: config.Identity, own: newCredentials(config.Identity, config.Protocol),
		peers: map[link.Peer]*peer{},
	}
}

// Remote returns who a peer is, from its Connected event until its Disconnected.
func (h *Host) Remote(id link.Peer) (Remote, bool) {
	if p := h.peers[id]; p != nil && p.session != nil {
		return p.session.remote, true
	}
	return Remote{}, false
}

// Identity returns the key that the host proves to its peers.
func (h *Host) Identity() Identity { return h.id }

// Drops returns the counts so far.
func (h *Host) Drops() Drops { return h.drops }

// Connect implements link.Host.
func (h *Host) Connect(to netip.AddrPort) (link.Peer, error) {
	id, err := h.inner.Connect(to)
	if err == nil {
		h.peers[id] = &peer{id: id, dialled: true}
	}
	return id, err
}

// Poll implements link.Host. It may return early with no event.
func (h *Host) Poll(wait time.Duration) (link.Event, bool) {
	for len(h.shaking) > 0 && !h.now().Before(h.shaking[0].deadline) {
		h.fail(h.shaking[0], link.TimedOut)
	}
	for range maxSkips {
		event, ok := h.next(wait)
		if !ok {
			break
		}
		if h.handle(&event) {
			return event, true
		}
		wait = 0
	}
	return link.Event{}, false
}

func (h *Host) next(wait time.Duration) (link.Event, bool) {
	if len(h.early) == 0 {
		return h.inner.Poll(wait)
	}
	event := h.early[0]
	h.early = slices.Delete(h.early, 0, 1)
	return event, true
}

// handle rewrites an inner event, and reports whether the caller should see it.
func (h *Host) handle(event *link.Event) bool {
	p := h.peers[event.Peer]
	switch {
	case event.Kind == link.Connected:
		h.begin(event.Peer, event.Addr.Addr())
		return false
	case p == nil:
		return false
	case event.Kind == link.Disconnected:
		h.stopShaking(p)
		delete(h.peers, p.id)
		return p.dialled || p.session != nil
	case p.hungUp:
		return false
	case p.session == nil:
		return h.handshakeMessage(p, event)
	default:
		return h.decrypt(p, event)
	}
}

func (h *Host) begin(id link.Peer, from netip.Addr) {
	now := h.now()
	p := h.peers[id]
	if p == nil {
		p = &peer{id: id}
		h.peers[id] = p
		if !h.admit(from, now) {
			h.fail(p, link.Busy)
			return
		}
	}
	p.handshake, p.deadline = newHandshake(&h.own, p.dialled), now.Add(HandshakeTimeout)
	h.shaking = append(h.shaking, p)
	if p.dialled {
		if greeting, err := p.handshake.greet(); err != nil || h.inner.Send(id, link.Reliable, greeting) != nil {
			h.fail(p, link.HandshakeFailed)
		}
	}
}

// admit counts a caller's handshake, if the limits leave room for it.
func (h *Host) admit(from netip.Addr, now time.Time) bool {
	if now.Sub(h.secondStart) >= time.Second {
		h.secondStart, h.begun = now, h.begun[:0]
	}
	neighbours := 0
	for _, addr := range h.begun {
		if addr == from {
			neighbours++
		}
	}
	if len(h.begun) >= MaxHandshakes || len(h.shaking) >= MaxHandshakes || neighbours >= maxFromAddress {
		return false
	}
	h.begun = append(h.begun, from)
	return true
}

// handshakeMessage advances a handshake. The initiator finishes first, so what
// it sends on other channels can overtake its last handshake message: Bulk
// messages are then held back, and Unreliable ones are lost.
func (h *Host) handshakeMessage(p *peer, event *link.Event) bool {
	if event.Channel != link.Reliable {
		if event.Channel == link.Bulk && !p.hold(*event) {
			h.fail(p, link.Flooding)
		}
		return false
	}
	h.recognise(p, event.Data)
	reply, done, err := p.handshake.step(event.Data)
	if err == nil && reply != nil {
		err = h.inner.Send(p.id, link.Reliable, reply)
	}
	switch {
	case errors.Is(err, errWrongVersion):
		h.fail(p, link.WrongVersion)
	case err != nil:
		h.fail(p, link.HandshakeFailed)
	case done != nil && p.farewell != nil:
		h.sayFarewell(p, done)
	case done != nil:
		p.session, h.early = done, append(h.early, p.early...)
		h.stopShaking(p)
		*event = link.Event{Kind: link.Connected, Peer: p.id, Addr: event.Addr}
		return true
	}
	return false
}

func (p *peer) hold(event link.Event) bool {
	size := len(event.Data)
	for _, held := range p.early {
		size += len(held.Data)
	}
	if size > maxEarlyBytes || len(p.early) == maxEarlyMessages {
		return false
	}
	event.Data = bytes.Clone(event.Data)
	p.early = append(p.early, event)
	return true
}

func (h *Host) decrypt(p *peer, event *link.Event) bool {
	message, err := p.session.in.open(h.opened[:0], event.Channel, event.Data)
	switch {
	case err == nil:
		h.opened, event.Data = message, message
		return true
	case errors.Is(err, errReplayed):
		h.drops.Replayed++
	default:
		h.drops.Forged++
		if event.Channel != link.Unreliable {
			// The forgery took a real message's place, so the stream has a hole.
			h.Disconnect(p.id, link.BadData)
		}
	}
	return false
}

func (h *Host) fail(p *peer, reason link.Reason) {
	h.drops.Handshakes++
	h.Disconnect(p.id, reason)
}

func (h *Host) stopShaking(p *peer) {
	p.handshake, p.early = nil, nil
	if i := slices.Index(h.shaking, p); i >= 0 {
		h.shaking = slices.Delete(h.shaking, i, i+1)
	}
}

// Send implements link.Host.
func (h *Host) Send(to link.Peer, channel link.Channel, message []byte) error {
	p := h.peers[to]
	switch {
	case p == nil || p.session == nil || p.hungUp:
		return link.ErrNotConnected
	case len(message) > channel.Limit():
		return link.ErrTooLarge
	}
	h.sealed = p.session.out.seal(h.sealed[:0], channel, message)
	// A refused message never left this process, so its nonce is still unused.
	if err := h.inner.Send(to, channel, h.sealed); err != nil {
		return err
	}
	p.session.out.next[channel]++
	return nil
}

// Disconnect implements link.Host.
func (h *Host) Disconnect(id link.Peer, reason link.Reason) {
	if p := h.peers[id]; p != nil && !p.hungUp {
		p.hungUp = true
		h.stopShaking(p)
		h.inner.Disconnect(id, reason)
	}
}

// Flush implements link.Host.
func (h *Host) Flush() { h.inner.Flush() }

// Stats implements link.Host.
func (h *Host) Stats(id link.Peer) link.Stats { return h.inner.Stats(id) }

// Addr implements link.Host.
func (h *Host) Addr() netip.AddrPort { return h.inner.Addr() }

// Close implements link.Host.
func (h *Host) Close() { h.inner.Close() }
