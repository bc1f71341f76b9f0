package enet

import (
	"errors"
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"

	"hypersomnia/netproto/internal/inbox"
	"hypersomnia/netproto/link"
)

// udpSocket is a link.Socket on UDP. A goroutine reads it, since Go has no portable way to read without waiting.
type udpSocket struct {
	*inbox.Inbox
	conn *net.UDPConn
}

func openInGo(addr netip.AddrPort, config link.EndpointConfig) (speaker, port, error) {
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(addr))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, nil, failed.Err // the caller names the address
	} else if err != nil {
		return nil, nil, err
	}
	_, _ = conn.SetReadBuffer(socketBytes), conn.SetWriteBuffer(socketBytes) // smaller ones only add loss under load
	s := &udpSocket{inbox.New(), conn}
	go s.read()
	return link.NewEndpoint(s, config), s, nil
}

func (s *udpSocket) read() {
	buffer := make([]byte, 1<<16) // Windows fails a read that is shorter than its datagram
	for {
		n, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			s.Put(from, buffer[:min(n, maxStray)])
		}
	}
}

func (s *udpSocket) Send(to netip.AddrPort, datagram []byte) {
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to) // a failed write is a loss
}

func (s *udpSocket) SetHops(hops int) int {
	options := ipv4.NewConn(s.conn)
	old, err := options.TTL()
	if err != nil || options.SetTTL(hops) != nil {
		return 0
	}
	return old
}

func (s *udpSocket) Addr() netip.AddrPort {
	addr, _ := toIPv4(s.conn.LocalAddr().(*net.UDPAddr).AddrPort())
	return addr
}

func (s *udpSocket) Close() { _ = s.conn.Close() }
