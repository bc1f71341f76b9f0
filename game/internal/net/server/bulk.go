package server

import (
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

const (
	// bulkWindow is how much may be unacknowledged before a transfer waits. It is
	// below the transport's own window, so chat never queues behind a map.
	bulkWindow = 48 << 10
	// bulkPiecesAClient and bulkPiecesATick bound what transfers add to a tick:
	// about 1 MB a second for one client and 4 for all.
	bulkPiecesAClient, bulkPiecesATick = 16, 64
	pieceHeaderBytes                   = 11
)

// transfer is an encoded state on its way to a client.
type transfer struct {
	tick       rules.Tick
	data       []byte
	compressed bool
	sent       int // pieces
}

func (t *transfer) count() int { return (len(t.data) + protocol.PieceBytes - 1) / protocol.PieceBytes }

func (t *transfer) wireBytes() int { return len(t.data) + t.count()*(datagramBytes+pieceHeaderBytes) }

func (t *transfer) done() bool { return t.sent == t.count() }

func (t *transfer) next(match uint16) *wire.StatePiece {
	rest := t.data[t.sent*protocol.PieceBytes:]
	t.sent++
	return &wire.StatePiece{
		Match: match, Tick: uint32(t.tick), Compressed: t.compressed,
		Count: uint32(t.count()), Index: uint32(t.sent - 1), Data: rest[:min(len(rest), protocol.PieceBytes)],
	}
}

// sendBulk sends as much of a state or a map as the client's link has room for, and returns how many pieces.
func (s *Server) sendBulk(c *session, most int) (sent int) {
	if c.stage == gone || c.sending.done() && len(c.mapLeft) == 0 {
		return 0
	}
	number := s.match.welcome.Match
	most = min(most, bulkPiecesAClient, (bulkWindow-s.host.Stats(c.peer).QueuedBytes)/protocol.PieceBytes)
	for ; sent < most && !c.sending.done(); sent++ {
		s.send(c, link.Bulk, c.sending.next(number))
	}
	for ; sent < most && len(c.mapLeft) > 0; sent++ {
		n := min(len(c.mapLeft), protocol.PieceBytes)
		s.send(c, link.Bulk, &wire.MapPiece{Match: number, Data: c.mapLeft[:n]})
		c.mapLeft, c.since = c.mapLeft[n:], s.now
	}
	return sent
}
