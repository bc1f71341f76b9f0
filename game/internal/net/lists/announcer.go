package lists

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"hypersomnia/netproto/secure"
)

const (
	// A datagram for the list is sent so many times, each after a share of the interval, before the list counts as silent.
	attempts        = 3
	attemptsPerBeat = 15
	// changesPerBeat bounds how often a change of status is announced ahead of its time.
	changesPerBeat = 5

	tagSign = "hypersomnia list tag"
)

// Server describes a server to its Announcer.
type Server struct {
	Identity secure.Identity
	Socket   Socket
	Lists    []URL
	// Unlisted keeps it out of listings, so that only its invite leads to it.
	Unlisted bool
	// Place tells it apart from others with the same key. While that stays the same, so do its invites.
	Place string
	// Local are its addresses for players behind the same NAT.
	Local []netip.AddrPort
	// Tunnel opens a way into the server for a relayed player, whose address is as the list sees it.
	Tunnel func(player netip.AddrPort, send func(datagram []byte)) Tunnel
	// Answer answers a browser's WebRTC offer.
	Answer func(context.Context, Offer) (string, error)
	// Interval, unless zero, replaces the package's.
	Interval time.Duration
	Log      *slog.Logger
}

// Announcer keeps a server on its lists, and meets the players whom they introduce.
type Announcer struct {
	server  Server
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	lists   []*membership
	decoder Decoder

	mu       sync.Mutex // for what follows, and each membership's addr and standing
	status   []byte
	expected map[Token]time.Time // players who may punch, and until when
	relayed  map[netip.AddrPort]*relayPath
}

// membership is a server's dealings with one list.
type membership struct {
	token   Token
	tag     [4]byte
	changed chan struct{}
	// Hear passes the list's answers to the goroutine that announces.
	cookies  chan [24]byte
	verdicts chan Refusal
	// These bound what the list can make the server do.
	visits    *rate.Limiter
	answering map[[16]byte]bool

	addr     netip.AddrPort
	standing Standing
}

// Standing says how a server stands with one list.
type Standing struct {
	Invite Invite
	// Announced says that the invite works. Otherwise Err says why not, unless the first answer is still awaited.
	Announced bool
	Err       error
}

// Announce returns an Announcer, which starts its work at the first SetStatus.
func Announce(s Server) *Announcer {
	s.Interval, s.Log = cmp.Or(s.Interval, Interval), cmp.Or(s.Log, slog.New(slog.DiscardHandler))
	a := &Announcer{server: s, expected: map[Token]time.Time{}, relayed: map[netip.AddrPort]*relayPath{}}
	a.ctx, a.stop = context.WithCancel(context.Background())
	for _, list := range s.Lists {
		// Only the key's owner can work out the tag. So knowing a server's fingerprint, its invite on another
		// list, or the invite that it had while it was listed, doesn't lead to an unlisted server.
		secret := s.Identity.Sign(tagSign, fmt.Append(nil, list, "\n", s.Place, "\n", s.Unlisted))
		m := &membership{
			token: newToken(), tag: [4]byte(secret[:]), changed: make(chan struct{}, 1),
			cookies: make(chan [24]byte, 1), verdicts: make(chan Refusal, 1),
			visits: rate.NewLimiter(visitRate, visitRate), answering: map[[16]byte]bool{},
		}
		m.standing.Invite = Invite{newCode(s.Identity.Public().Fingerprint(), m.tag), list}
		a.lists = append(a.lists, m)
	}
	for _, m := range a.lists {
		a.running.Go(func() { a.keepAnnouncing(m) })
	}
	return a
}

// SetStatus sets what the lists are told: the server's answer to a status query.
func (a *Announcer) SetStatus(status []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !bytes.Equal(status, a.status) {
		a.status = bytes.Clone(status)
		for _, m := range a.lists {
			offer(m.changed, struct{}{})
		}
	}
}

// Standings returns one for each list.
func (a *Announcer) Standings() []Standing {
	a.mu.Lock()
	defer a.mu.Unlock()
	standings := make([]Standing, len(a.lists))
	for i, m := range a.lists {
		standings[i] = m.standing
	}
	return standings
}

// Close takes the server off its lists. Relayed players have a moment more, in which to hear its goodbye.
func (a *Announcer) Close() {
	a.mu.Lock()
	a.stop()
	a.mu.Unlock()
	a.running.Wait()
	for _, m := range a.lists {
		if m.addr.IsValid() {
			send(a.server.Socket, m.addr, &Goodbye{m.token})
		}
	}
}

func (a *Announcer) keepAnnouncing(m *membership) {
	await(a.ctx, m.changed, time.Hour)
	pause := a.server.Interval / changesPerBeat
	for a.ctx.Err() == nil {
		err := a.announce(m)
		if a.ctx.Err() != nil {
			return
		}
		a.report(m, err)
		a.closeIdlePaths()
		// The jitter spreads out servers that started together.
		await[struct{}](a.ctx, nil, pause-rand.N(pause/4))
		if err == nil {
			await(a.ctx, m.changed, a.server.Interval-pause)
		}
	}
}

func (a *Announcer) announce(m *membership) error {
	list := m.standing.Invite.List
	if !m.standing.Announced {
		// The list may have moved. If its HTTP side is merely busy, the old address still serves.
		addr, err := list.Locate(a.ctx)
		if err == nil {
			a.mu.Lock()
			m.addr = addr
			a.mu.Unlock()
		} else if !m.addr.IsValid() {
			return err
		}
	}
	patience := a.server.Interval / attemptsPerBeat
	for range attempts {
		drop(m.cookies) // late answers to an earlier attempt
		drop(m.verdicts)
		send(a.server.Socket, m.addr, &Hello{Token: m.token})
		cookie, ok := await(a.ctx, m.cookies, patience)
		if !ok {
			continue
		}
		a.mu.Lock()
		announcement := Announcement{Token: m.token, Cookie: cookie, Tag: m.tag, Unlisted: a.server.Unlisted, ListIP: m.addr.Addr().As4(), Status: a.status}
		a.mu.Unlock()
		announcement.Sign(a.server.Identity)
		send(a.server.Socket, m.addr, &announcement)
		if refusal, ok := await(a.ctx, m.verdicts, patience); ok && refusal != RefusalNone {
			return RefusedError{refusal}
		} else if ok {
			return nil
		}
	}
	return silentList(list, m.addr)
}

func silentList(list URL, addr netip.AddrPort) error {
	return fmt.Errorf("the list at %s does not answer on UDP port %d", list, addr.Port())
}

// report notes how an announcement went, and logs what is new in that.
func (a *Announcer) report(m *membership, err error) {
	a.mu.Lock()
	was := m.standing
	m.standing.Announced, m.standing.Err = err == nil, err
	a.mu.Unlock()
	switch {
	case err == nil && !was.Announced:
		a.server.Log.Info("announced", "invite", was.Invite.String(), "link", was.Invite.Link(), "listed", !a.server.Unlisted)
	case err != nil && was.Err == nil:
		a.server.Log.Warn("not announced, and will keep trying", "list", was.Invite.List.Short(), "error", err)
	}
}

// await receives from a channel, unless ctx ends or the time passes first.
func await[T any](ctx context.Context, from <-chan T, patience time.Duration) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return value, false
}

// offer puts a value in a channel of one place, instead of any that is waiting there. A channel has one sender at a time.
func offer[T any](to chan T, value T) {
	drop(to)
	to <- value
}

func drop[T any](from <-chan T) {
	select {
	case <-from:
	default:
	}
}
