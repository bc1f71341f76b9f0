package listserver

import (
	"math"
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
)

// server is one that has announced itself.
type server struct {
	lists.Entry
	token    lists.Token
	unlisted bool
	// listIP is the list's own address, as the server reaches it.
	listIP netip.Addr
	// until is when it is dropped, unless it announces itself again.
	until time.Time
	// leaving says that it has said goodbye, and is kept only for its relayed players to hear that too.
	leaving bool
}

// sender is how a server's unsigned datagrams are recognised.
type sender struct {
	addr  netip.AddrPort
	token lists.Token
}

// registry holds the servers.
type registry struct {
	limits    Limits
	byCode    map[lists.Code]*server
	bySender  map[sender]*server
	byAddress tally[netip.Addr]
	// changed says that the published listing is out of date.
	changed bool
}

func newRegistry(limits Limits) *registry {
	return &registry{limits: limits, byCode: map[lists.Code]*server{}, bySender: map[sender]*server{}, byAddress: tally[netip.Addr]{}}
}

// admit takes an announcement whose address and signature are proved.
func (r *registry) admit(m *lists.Announcement, from netip.AddrPort, roundTrip time.Duration, until time.Time) lists.Refusal {
	status, err := discovery.ReadStatus(m.Status)
	if err != nil {
		return lists.RefusalBadStatus
	}
	code := m.Code()
	status.Fingerprint = code.Fingerprint()
	r.remove(r.byCode[code])
	r.remove(r.bySender[sender{from, m.Token}])
	switch {
	case len(r.byCode) >= r.limits.Servers:
		return lists.RefusalListFull
	case r.byAddress[from.Addr()] >= r.limits.ServersPerAddress:
		return lists.RefusalTooManyServers
	}
	s := &server{
		Entry: lists.Entry{Status: status, Code: code, Address: from, ListPingMS: uint16(min(roundTrip.Milliseconds(), math.MaxUint16))},
		token: m.Token, unlisted: m.Unlisted, listIP: netip.AddrFrom4(m.ListIP), until: until,
	}
	r.byCode[code], r.bySender[sender{from, m.Token}], r.changed = s, s, true
	r.byAddress.add(from.Addr(), 1)
	return lists.RefusalNone
}

// find returns the server that a player may join under a code, or nil.
func (r *registry) find(code lists.Code) *server {
	if s := r.byCode[code]; s != nil && !s.leaving {
		return s
	}
	return nil
}

func (r *registry) leave(from sender, now time.Time) {
	if s := r.bySender[from]; s != nil && !s.leaving {
		s.leaving, s.until, r.changed = true, now.Add(time.Second), true
	}
}

// remove does nothing for nil.
func (r *registry) remove(s *server) {
	if s != nil {
		delete(r.byCode, s.Code)
		delete(r.bySender, sender{s.Address, s.token})
		r.byAddress.add(s.Address.Addr(), -1)
		r.changed = true
	}
}

func (r *registry) expire(now time.Time) {
	for _, s := range r.byCode {
		if now.After(s.until) {
			r.remove(s)
		}
	}
}

func (r *registry) listed() []lists.Entry {
	entries := make([]lists.Entry, 0, len(r.byCode))
	for _, s := range r.byCode {
		if !s.unlisted && !s.leaving {
			entries = append(entries, s.Entry)
		}
	}
	return entries
}
