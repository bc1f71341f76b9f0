package enet

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"hypersomnia/netproto/link"
)

const (
	// MaxStatus is the size of the largest status, in bytes.
	MaxStatus = queryBytes - statusHeaderBytes

	queryBytes        = 256 // no reply is larger
	statusHeaderBytes = 12  // four of magic, eight of the asker's token
	// Replies a second, in all and to one address.
	statusRate, statusAddressRate = 200, 10

	// These set ENet's "compressed" bit, so no datagram of a connection starts with them.
	queryMagic = "\xff\xffH?"
	replyMagic = "\xff\xffH!"
	// queryAttempts are spread over the wait, since a query or its reply may be lost.
	queryAttempts = 3
	maxReplies    = 1024
)

// statusDesk is what a Host needs to answer queries.
type statusDesk struct {
	reply     []byte // empty while there is no status
	all       meter
	byAddress [256]meter // by a hash of the address
}

// meter counts events in the current second.
type meter struct {
	since time.Time
	count int
}

func (m *meter) within(now time.Time, limit int) bool {
	if now.Sub(m.since) >= time.Second {
		*m = meter{since: now}
	}
	m.count++
	return m.count <= limit
}

// SetStatus sets what QueryStatus gets from this host, at most MaxStatus bytes.
// While it is empty, queries go unanswered.
func (h *Host) SetStatus(status []byte) error {
	switch {
	case h.port == nil:
		return link.ErrClosed
	case len(status) > MaxStatus:
		return fmt.Errorf("a status of %d bytes is over the limit of %d", len(status), MaxStatus)
	}
	if h.status.reply = h.status.reply[:0]; len(status) > 0 {
		header := [statusHeaderBytes]byte{}
		copy(header[:], replyMagic)
		h.status.reply = append(append(h.status.reply, header[:]...), status...)
	}
	return nil
}

func isQuery(datagram []byte) bool {
	return len(datagram) <= link.MaxDatagram && bytes.HasPrefix(datagram, []byte(queryMagic))
}

// answerStatus never sends more than it got, so forging the sender's address amplifies nothing.
func (h *Host) answerStatus(from netip.AddrPort, query []byte) {
	desk, now, ip := &h.status, time.Now(), from.Addr().As4()
	own := &desk.byAddress[binary.LittleEndian.Uint32(ip[:])*2654435761>>24]
	if len(desk.reply) == 0 || len(query) < len(desk.reply) || !own.within(now, statusAddressRate) || !desk.all.within(now, statusRate) {
		h.counts.StatusRefused++
		return
	}
	copy(desk.reply[len(replyMagic):], query[len(queryMagic):statusHeaderBytes])
	h.port.Send(from, desk.reply)
	h.counts.StatusAnswered++
}

// Status is one host's answer to QueryStatus. It is not authenticated.
type Status struct {
	Addr      netip.AddrPort
	RoundTrip time.Duration
	Data      []byte
}

// QueryStatus asks hosts what they gave to SetStatus, without connecting. It
// returns one Status for each host that answers within wait, in order of arrival. An
// address may be a broadcast address. With only loopback addresses to ask, it
// binds only loopback.
func QueryStatus(ctx context.Context, addrs []netip.AddrPort, wait time.Duration) ([]Status, error) {
	local := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
	for _, addr := range addrs {
		if !addr.Addr().IsLoopback() {
			local = nil
		}
	}
	conn, err := net.ListenUDP("udp4", local)
	if err != nil {
		return nil, fmt.Errorf("query status: %w", err)
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	q := query{conn: conn, answered: map[netip.AddrPort]bool{}, sentAt: map[uint64]time.Time{}}
	for range queryAttempts {
		q.ask(addrs)
		q.listen(time.Now().Add(wait / queryAttempts))
	}
	return q.replies, ctx.Err()
}

type query struct {
	conn     *net.UDPConn
	sentAt   map[uint64]time.Time // by token, which nobody off the path can guess
	answered map[netip.AddrPort]bool
	replies  []Status
}

func (q *query) ask(addrs []netip.AddrPort) {
	datagram := make([]byte, queryBytes) // padded, because a host never replies with more
	copy(datagram, queryMagic)
	token := datagram[len(queryMagic):statusHeaderBytes]
	_, _ = rand.Read(token) // documented never to fail
	q.sentAt[binary.LittleEndian.Uint64(token)] = time.Now()
	for _, addr := range addrs {
		if !q.answered[addr] {
			_, _ = q.conn.WriteToUDPAddrPort(datagram, addr) // an unreachable host just gives no answer
		}
	}
}

func (q *query) listen(until time.Time) {
	if q.conn.SetReadDeadline(until) != nil {
		return
	}
	datagram := make([]byte, queryBytes)
	for len(q.replies) < maxReplies && time.Now().Before(until) {
		n, from, err := q.conn.ReadFromUDPAddrPort(datagram)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || n <= statusHeaderBytes || !bytes.HasPrefix(datagram, []byte(replyMagic)) || q.answered[from] {
			continue
		}
		if sentAt, ok := q.sentAt[binary.LittleEndian.Uint64(datagram[len(replyMagic):])]; ok {
			q.answered[from] = true
			q.replies = append(q.replies, Status{from, time.Since(sentAt), bytes.Clone(datagram[statusHeaderBytes:n])})
		}
	}
}
