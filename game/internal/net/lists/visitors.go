package lists

import (
	"context"
	"maps"
	"net/netip"
	"time"
)

// Limits on what lists can ask of a server.
const (
	// visitRate is the introductions and offers a second from one list.
	visitRate = 200
	// maxVisitors bounds the players who may punch, and those who are relayed.
	maxVisitors = 1024
	// maxAnswering is how many offers of one list are answered at once.
	maxAnswering = 16

	expectFor     = 10 * time.Second
	answerTimeout = 10 * time.Second
)

// Tunnel takes a relayed player's datagrams into a server.
type Tunnel interface {
	Deliver(datagram []byte)
	Close()
}

// relayPath is a player whom a list relays.
type relayPath struct {
	Tunnel
	list  *membership
	heard time.Time
}

// Hear takes a datagram, and reports whether it is a message of this package. It never waits.
func (a *Announcer) Hear(from netip.AddrPort, datagram []byte) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch message := a.decoder.DecodeDatagram(datagram).(type) {
	case nil:
		return false
	case *Challenge:
		if m := a.sender(from, message.Token); m != nil {
			offer(m.cookies, message.Cookie)
		}
	case *Verdict:
		if m := a.sender(from, message.Token); m != nil {
			offer(m.verdicts, message.Refusal)
		}
	case *Introduction:
		if m := a.sender(from, message.Token); m != nil && m.visits.Allow() {
			a.meet(m, message.Visitor)
		}
	case *Punch:
		if !message.Reply && time.Now().Before(a.expected[message.Token]) {
			send(a.server.Socket, from, &Punch{Token: message.Token, Reply: true})
		}
	case *Relayed:
		if m := a.sender(from, message.Token); m != nil {
			a.deliver(m, message.Player, message.Data)
		}
	case *OfferWaiting:
		m, id := a.sender(from, message.Token), message.Offer
		if m != nil && a.ctx.Err() == nil && !m.answering[id] && len(m.answering) < maxAnswering && m.visits.Allow() {
			m.answering[id] = true
			a.running.Go(func() { a.answer(m, id, from.Addr()) })
		}
	}
	return true
}

// sender returns the list that has this address and knows this token, or nil.
func (a *Announcer) sender(from netip.AddrPort, token Token) *membership {
	for _, m := range a.lists {
		if m.token == token && m.addr == from {
			return m
		}
	}
	return nil
}

// meet opens the server's NAT to a player. The player knocks until it gets through, so nothing here is repeated.
func (a *Announcer) meet(m *membership, visitor Visitor) {
	now := time.Now()
	if len(a.expected) >= maxVisitors {
		maps.DeleteFunc(a.expected, func(_ Token, until time.Time) bool { return now.After(until) })
	}
	if len(a.expected) < maxVisitors {
		a.expected[visitor.Token] = now.Add(expectFor)
	}
	send(a.server.Socket, visitor.Address.AddrPort(), &Punch{Token: visitor.Token})
	reply := Introduced{Token: m.token, Visitor: visitor}
	for _, addr := range a.server.Local[:min(len(a.server.Local), maxLocal)] {
		reply.Local = append(reply.Local, EndpointOf(addr))
	}
	send(a.server.Socket, m.addr, &reply)
}

func (a *Announcer) deliver(m *membership, player Endpoint, datagram []byte) {
	path := a.relayed[player.AddrPort()]
	if path == nil && len(a.relayed) < maxVisitors {
		list, buffer := m.addr, []byte(nil)
		path = &relayPath{list: m, Tunnel: a.server.Tunnel(player.AddrPort(), func(datagram []byte) {
			buffer = AppendDatagram(buffer[:0], &Relayed{Token: m.token, Player: player, Data: datagram})
			a.server.Socket.SendDatagram(list, buffer)
		})}
		a.relayed[player.AddrPort()] = path
	}
	if path != nil && path.list == m { // one list may not take over another's player
		path.heard = time.Now()
		path.Deliver(datagram)
	}
}

func (a *Announcer) closeIdlePaths() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for player, path := range a.relayed {
		if time.Since(path.heard) > RelayIdle {
			path.Close()
			delete(a.relayed, player)
		}
	}
}

// answer fetches a browser's offer over HTTP, since it may not fit a datagram.
func (a *Announcer) answer(m *membership, id [16]byte, relay netip.Addr) {
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(m.answering, id)
	}()
	ctx, cancel := context.WithTimeout(a.ctx, answerTimeout)
	defer cancel()
	list := m.standing.Invite.List
	offer, err := list.fetchOffer(ctx, id)
	if err == nil {
		var answer Answer
		offer.Relay = relay
		if answer.SDP, err = a.server.Answer(ctx, offer); err != nil {
			answer = Answer{Error: err.Error()}
		}
		err = list.postAnswer(ctx, id, answer)
	}
	if err != nil {
		a.server.Log.Debug("a browser's offer is not answered", "list", list.String(), "error", err)
	}
}
