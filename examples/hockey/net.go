package main

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"time"

	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

var rules = prediction.Rules[*Table, Input]{Players: 2, Rate: second, New: NewTable}

// AppendBinary saves the table, for rollbacks, hashes and players who join.
func (t *Table) AppendBinary(b []byte) ([]byte, error) { return binary.Append(b, binary.BigEndian, t) }

// UnmarshalBinary loads what AppendBinary saved.
func (t *Table) UnmarshalBinary(b []byte) error {
	_, err := binary.Decode(b, binary.BigEndian, t)
	return err
}

// serve runs a server on a host, for as long as poll is called.
func serve(host link.Host) (s *prediction.Server[*Table, Input, link.Peer], poll func(now time.Time)) {
	s = prediction.NewServer(rules,
		func(to link.Peer, packet []byte) { _ = host.Send(to, link.Unreliable, packet) },
		func(to link.Peer, packet []byte) { _ = host.Send(to, link.Reliable, packet) })
	return s, func(now time.Time) {
		for e, ok := host.Poll(0); ok; e, ok = host.Poll(0) {
			switch {
			case e.Kind == link.Connected && !s.Join(e.Peer):
				host.Disconnect(e.Peer, link.Refused)
			case e.Kind == link.Received:
				_ = s.Receive(e.Peer, e.Data) // a malformed packet is dropped
			case e.Kind == link.Disconnected:
				s.Leave(e.Peer)
			}
		}
		s.Update(now)
	}
}

// join plays on a server, for as long as poll is called with the player's input.
func join(host link.Host, server netip.AddrPort) (c *prediction.Client[*Table, Input], poll func(time.Time, Input) error, err error) {
	peer, err := host.Connect(server)
	c = prediction.NewClient(rules, func(packet []byte) { _ = host.Send(peer, link.Unreliable, packet) })
	return c, func(now time.Time, held Input) error {
		for e, ok := host.Poll(0); ok; e, ok = host.Poll(0) {
			if e.Kind == link.Disconnected {
				return errors.New(e.Reason.String())
			}
			_ = c.Receive(now, e.Data) // it refuses the empty data of other events
		}
		c.Update(now, host.Stats(peer).RoundTrip, held)
		return nil
	}, err
}
