package client

import (
	"errors"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/protocol/protocoltest"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// puppet is a client whose server says whatever a test likes.
type puppet struct {
	*Client
	network *link.Network
	server  protocol.Sender
	peer    link.Peer
	asked   map[int]int // messages from the client, by ID
}

func connect() *puppet {
	plain := protocoltest.NewPlain()
	p := &puppet{network: plain.Network, asked: map[int]int{}}
	p.server.Host = plain.Host(0)
	p.Client = New(plain.Host(1), Config{Server: p.server.Host.Addr(), Explain: true})
	p.run(4)
	return p
}

func (p *puppet) run(ticks int) {
	for range ticks {
		p.network.Advance(match.TickPeriod)
		for event, ok := p.server.Host.Poll(0); ok; event, ok = p.server.Host.Poll(0) {
			if p.peer = event.Peer; event.Kind == link.Received {
				p.asked[int(event.Data[0])]++
			}
		}
		p.Poll(p.network.Now())
	}
}

func (p *puppet) tell(messages ...wire.Message) *puppet {
	for _, m := range messages {
		_ = p.server.Send(p.peer, link.Reliable, m)
		p.run(1)
	}
	p.run(2)
	return p
}

// opening returns what a server sends to seat player 0 at tick 1, and its world.
func opening(match *match.Match) (*wire.Welcome, *wire.Seat, *wire.StatePiece, *rules.World) {
	w := rules.NewWorld(match.Setup)
	rules.Step(w, &rules.Frame{Commands: []rules.Command{{Kind: rules.Join}}})
	state := wire.State{Opens: true, Delta: w.AppendDelta(nil, rules.NewWorld(match.Setup).Cosmos)}
	return protocol.Welcome(match, 1, false), &wire.Seat{Match: 1, Tick: 1}, &wire.StatePiece{Match: 1, Tick: 1, Count: 1, Data: must(state.AppendBinary(nil))}, w
}

func arenaMatch() *match.Match { return must(match.Load("arena", rules.Deathmatch, 1)) }

func TestBadMapsAndStatesEndInOneClearError(t *testing.T) {
	m := arenaMatch()
	foreign := &match.Match{Setup: m.Setup, MapFile: []byte("no map at all")}
	for want, messages := range map[string]func(*wire.Welcome, *wire.Seat, *wire.StatePiece) []wire.Message{
		"does not have the hash": func(w *wire.Welcome, _ *wire.Seat, _ *wire.StatePiece) []wire.Message {
			w.MapHash[0], w.MapBytes = w.MapHash[0]+1, 3
			return []wire.Message{w, &wire.MapPiece{Match: 1, Data: []byte{1, 2, 3}}}
		},
		"and the limit is": func(w *wire.Welcome, _ *wire.Seat, _ *wire.StatePiece) []wire.Message {
			w.MapHash[0], w.MapBytes = w.MapHash[0]+1, 1<<31
			return []wire.Message{w}
		},
		`map "`: func(*wire.Welcome, *wire.Seat, *wire.StatePiece) []wire.Message {
			return []wire.Message{protocol.Welcome(foreign, 1, false), &wire.MapPiece{Match: 1, Data: foreign.MapFile}}
		},
		"the tuning has": func(w *wire.Welcome, _ *wire.Seat, _ *wire.StatePiece) []wire.Message {
			w.Tuning = w.Tuning[:9]
			return []wire.Message{w}
		},
		"the state of tick 1": func(w *wire.Welcome, seat *wire.Seat, piece *wire.StatePiece) []wire.Message {
			piece.Data[len(piece.Data)/2] ^= 4
			return []wire.Message{w, seat, piece}
		},
		"decompressing": func(w *wire.Welcome, seat *wire.Seat, piece *wire.StatePiece) []wire.Message {
			piece.Compressed = true
			return []wire.Message{w, seat, piece}
		},
	} {
		welcome, seat, piece, _ := opening(m)
		p := connect().tell(messages(welcome, seat, piece)...)
		if err := p.Err(); p.Status() != Ended || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the client is %v with %v, want %q", p.Status(), err, want)
		}
	}
}

func TestBadSnapshotsAreDroppedAndCounted(t *testing.T) {
	welcome, seat, piece, _ := opening(arenaMatch())
	p := connect().tell(welcome, seat, piece).tell(
		&wire.Snapshot{Match: 1, Span: 1, Tick: 3, Run: wire.Run{Ticks: 2, Changes: make([]wire.Change, 3)}},
		&wire.Snapshot{Match: 1, Span: 1, Tick: 2, Run: wire.Run{Ticks: 1, Changes: make([]wire.Change, 65)}},
		&wire.Backlog{Match: 1, First: 2, Run: wire.Run{Ticks: 1, HasCommands: true, Commands: []wire.Command{{Tick: 1}}}},
		&wire.StatePiece{Match: 1, Count: 1, Index: 1},
		&wire.Hello{},
	)
	if r := p.Report(); p.Status() != Playing || r.Malformed != 5 || r.ConfirmedTick != 1 {
		t.Errorf("%v, with %d dropped at tick %d", p.Status(), r.Malformed, r.ConfirmedTick)
	}
}

func TestAWrongHashIsADesyncAndAGapIsAskedFor(t *testing.T) {
	welcome, seat, piece, w := opening(arenaMatch())
	p := connect().tell(welcome, seat, piece)
	snapshot := func(flip uint32) *wire.Snapshot {
		rules.Step(w, &rules.Frame{})
		return &wire.Snapshot{Match: 1, Span: 1, Tick: uint16(w.Tick()), Hash: uint32(w.Hash()) ^ flip, Run: wire.Run{Ticks: 1}}
	}
	right, lost, wrong := snapshot(0), snapshot(0), snapshot(1)
	p.tell(right, wrong).run(5)
	if r := p.Report(); r.ConfirmedTick != 2 || r.Desyncs != 0 || p.asked[wire.ResendID] == 0 {
		t.Fatalf("before the gap is filled: %v, %v", r, p.asked)
	}
	p.tell(&wire.Backlog{Match: 1, First: 3, Run: lost.Run}, snapshot(1))
	if r := p.Report(); r.ConfirmedTick != 5 || r.Desyncs != 1 || !r.Unrepaired || p.asked[wire.RepairID] == 0 {
		t.Errorf("afterwards: %v, %v", r, p.asked)
	}
}

func TestAServerThatNeverAnswersIsNotDialledAgain(t *testing.T) {
	network := link.NewNetwork(1)
	nobody := network.NewHost()
	c := New(protocol.Secure(network.NewHost(), secure.NewIdentity(), network.Now), Config{Server: nobody.Addr(), Rejoin: time.Minute})
	for range 5 * rules.Second {
		network.Advance(match.TickPeriod)
		c.Poll(network.Now())
	}
	if lost := new(LostError); !errors.As(c.Err(), &lost) || lost.Reason != link.NoAnswer {
		t.Errorf("after five seconds: %v", c.Err())
	}
}

// FuzzServerMessages sends packets, each after its length, to a client that has been seated.
func FuzzServerMessages(f *testing.F) {
	match := fixtures.Bare()
	welcome, seat, piece, w := opening(match)
	rules.Step(w, &rules.Frame{})
	repair := must((&wire.State{Delta: w.AppendDelta(nil, rules.NewWorld(match.Setup).Cosmos)}).AppendBinary(nil))
	run := wire.Run{Ticks: 2, Changes: []wire.Change{{}, {Changed: true, Turn: 3}}, HasCommands: true, Commands: []wire.Command{{Joins: true, Player: 9}}}
	var seed []byte
	for _, m := range []wire.Message{
		&wire.Snapshot{Match: 1, Span: 1, Tick: 3, Heard: true, Spare: 2, Run: run}, &wire.Backlog{Match: 1, First: 4, Run: run},
		&wire.StatePiece{Match: 1, Tick: 2, Count: 1, Data: repair}, &wire.Chat{Text: "hi"}, &wire.Pings{Milliseconds: []uint16{9}}, seat,
	} {
		packet := must(wire.AppendPacket(nil, m))
		seed = append(append(seed, byte(len(packet))), packet...)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, packets []byte) {
		p := connect().tell(welcome, &wire.MapPiece{Match: 1, Data: match.MapFile}, seat, piece)
		if p.Status() != Playing {
			t.Fatalf("the client is %v, with error %v", p.Status(), p.Err())
		}
		for i := 0; len(packets) > 0 && i < 32; i++ {
			n := min(int(packets[0]), len(packets)-1)
			_ = p.server.Host.Send(p.peer, link.Reliable, packets[1:1+n])
			packets = packets[1+n:]
			p.run(1)
		}
		if p.run(2); p.Status() == Ended && p.Err() == nil {
			t.Error("the client ended without saying why")
		}
	})
}
