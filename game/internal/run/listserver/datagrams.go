package listserver

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/link"
)

// maxDatagram holds a WebRTC packet inside a TURN message.
const maxDatagram = 1500

// porter is the goroutine that reads the UDP socket. An address that has not
// proved itself with a cookie gets only a Challenge, which is no longer than its Hello.
type porter struct {
	*List
	decoder lists.Decoder
	out     []byte
	now     time.Time
}

func (l *List) readDatagrams() {
	p, buffer := porter{List: l}, make([]byte, maxDatagram)
	for {
		n, from, err := l.udp.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err == nil {
			l.metrics.receivedBytes.Add(float64(n))
			p.handle(from, buffer[:n])
		}
	}
}

// write sends one datagram. One that can't be sent is as good as lost.
func (l *List) write(to netip.AddrPort, datagram []byte) {
	l.metrics.sentBytes.Add(float64(len(datagram)))
	_, _ = l.udp.WriteToUDPAddrPort(datagram, to)
}

func (p *porter) send(to netip.AddrPort, m lists.Message) {
	p.out = lists.AppendDatagram(p.out[:0], m)
	p.write(to, p.out)
}

func (p *porter) handle(from netip.AddrPort, datagram []byte) {
	p.now = time.Now()
	message := p.decoder.DecodeDatagram(datagram)
	switch m := message.(type) {
	case *lists.Hello:
		p.send(from, &lists.Challenge{Token: m.Token, Cookie: p.cookies.issue(forChallenge, from, p.now)})
		return
	case *lists.Announcement:
		p.takeAnnouncement(from, m)
		return
	case *lists.Knock:
		p.takeKnock(from, m)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch m := message.(type) {
	case *lists.Goodbye:
		p.servers.leave(sender{from, m.Token}, p.now)
	case *lists.Introduced:
		p.takeIntroduced(from, m)
	case *lists.Relayed:
		p.relayToPlayer(from, m)
	default:
		if path := p.relay.players[from]; path != nil && len(datagram) <= link.MaxDatagram {
			p.relayToServer(from, path, datagram)
		} else if !p.turn.take(from, datagram, p.now) {
			p.metrics.drop(malformed)
		}
	}
}

// proved checks that a sender receives at its address, and has not sent too much. It returns the round trip.
func (p *porter) proved(from netip.AddrPort, k cookie) (time.Duration, bool) {
	age, ok := p.cookies.check(forChallenge, from, k, p.now)
	switch {
	case !ok:
		p.metrics.drop(forged)
	case !p.datagrams.allow(from.Addr(), p.now):
		p.metrics.drop(overRate)
	default:
		return age, true
	}
	return 0, false
}

func (p *porter) takeAnnouncement(from netip.AddrPort, m *lists.Announcement) {
	roundTrip, ok := p.proved(from, m.Cookie)
	if !ok {
		return
	}
	if !m.Verify() {
		p.metrics.drop(forged)
		return
	}
	p.mu.Lock()
	refusal := p.servers.admit(m, from, roundTrip, p.now.Add(missedBeats*p.options.Interval))
	p.mu.Unlock()
	p.metrics.announcements.Inc()
	p.judge(from, m.Token, refusal)
}

func (p *porter) judge(to netip.AddrPort, token lists.Token, refusal lists.Refusal) {
	if refusal != lists.RefusalNone {
		p.metrics.refusals.WithLabelValues(refusal.String()).Inc()
	}
	p.send(to, &lists.Verdict{Token: token, Refusal: refusal})
}

func (p *porter) takeKnock(from netip.AddrPort, m *lists.Knock) {
	if _, ok := p.proved(from, m.Cookie); !ok {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch s := p.servers.find(m.Code); {
	case s == nil:
		p.judge(from, m.Token, lists.RefusalNoSuchServer)
	case m.Want == lists.WantAddress:
		p.send(from, &lists.Route{Token: m.Token, Server: lists.EndpointOf(s.Address)})
	case m.Want == lists.WantRelay:
		p.judge(from, m.Token, p.relay.openForPlayer(from, s.Code, p.now))
	default:
		p.metrics.introductions.Inc()
		visitor := lists.Visitor{Address: lists.EndpointOf(from), Token: m.Token, Cookie: p.cookies.issue(forIntroduction, from, p.now)}
		p.send(s.Address, &lists.Introduction{Token: s.token, Visitor: visitor})
	}
}

func (p *porter) takeIntroduced(from netip.AddrPort, m *lists.Introduced) {
	player := m.Visitor.Address.AddrPort()
	if _, ok := p.cookies.check(forIntroduction, player, m.Visitor.Cookie, p.now); !ok || p.servers.bySender[sender{from, m.Token}] == nil {
		p.metrics.drop(forged)
		return
	}
	route := lists.Route{Token: m.Visitor.Token, Server: lists.EndpointOf(from), Introduced: true}
	if player.Addr() == from.Addr() {
		route.Local = m.Local // many routers can't pass a datagram from inside to their own public address
	}
	p.send(player, &route)
}

func (p *porter) relayToServer(player netip.AddrPort, path *path, datagram []byte) {
	if s := p.servers.byCode[path.server]; s != nil && p.spend(path, len(datagram), p.now) {
		path.heard = p.now
		p.send(s.Address, &lists.Relayed{Token: s.token, Player: lists.EndpointOf(player), Data: datagram})
	}
}

func (p *porter) relayToPlayer(from netip.AddrPort, m *lists.Relayed) {
	player := m.Player.AddrPort()
	s, path := p.servers.bySender[sender{from, m.Token}], p.relay.players[player]
	if s == nil || path == nil || path.server != s.Code {
		p.metrics.drop(noPath)
	} else if p.spend(path, len(m.Data), p.now) {
		p.write(player, m.Data)
	}
}
