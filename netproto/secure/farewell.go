package secure

import (
	"bytes"

	"hypersomnia/netproto/link"
)

// farewell is all that a host has to say in a protocol other than its own.
type farewell struct {
	credentials
	message []byte
}

// TurnAway has the host shake hands with callers of another protocol, such as an earlier version of its own, send
// them one reliable message, and hang up with link.WrongVersion. So a program that is already released can be
// told in words what to do. Poll never mentions such a caller.
func (h *Host) TurnAway(protocol string, message []byte) {
	h.farewells = append(h.farewells, &farewell{newCredentials(h.id, protocol), message})
}

// recognise switches a caller's handshake to the protocol that its greeting names, if there is a farewell for that.
func (h *Host) recognise(p *peer, message []byte) {
	if p.dialled || p.handshake.state.MessageIndex() > 0 {
		return
	}
	for _, f := range h.farewells {
		if bytes.HasPrefix(message, f.prologue[:versionBytes]) {
			p.handshake, p.farewell = newHandshake(&f.credentials, false), f
		}
	}
}

func (h *Host) sayFarewell(p *peer, s *session) {
	_ = h.inner.Send(p.id, link.Reliable, s.out.seal(nil, link.Reliable, p.farewell.message)) // the reason still arrives
	h.fail(p, link.WrongVersion)
}
