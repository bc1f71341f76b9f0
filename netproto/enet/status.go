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
)

const (
	queryMagic = "\xff\xffH?"
	replyMagic = "\xff\xffH!"
	// queryAttempts are spread over the wait, since a query or its reply may be lost.
	queryAttempts = 3
	maxReplies    = 1024
)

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
