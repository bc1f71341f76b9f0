package dial

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol/protocoltest"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// visitLiar plays for some ticks against a server that holds a good key, and
// passes on a real server's messages as lie rewrites them.
func visitLiar(m *match.Match, ticks rules.Tick, syncState bool, lie func(packet []byte) []byte) *client.Client {
	network := protocoltest.NewPlain()
	honestHost, liar := network.Host(0), network.Host(1)
	honest := server.New(honestHost, server.Config{Match: m, Bots: 1, SyncState: syncState, WorkerTicks: 1})
	defer honest.Close("")
	upstream, victim := must(liar.Connect(honestHost.Addr())), link.Peer(0)
	var c *client.Client
	for range ticks {
		honest.Poll()
		honest.Tick()
		for event, ok := liar.Poll(0); ok; event, ok = liar.Poll(0) {
			switch {
			case event.Kind == link.Connected && event.Peer == upstream:
				c = client.New(network.Host(2), client.Config{Server: liar.Addr(), Pilot: lab.BotPilot(bot.Normal)})
			case event.Kind == link.Connected:
				victim = event.Peer
			case event.Kind == link.Received && event.Peer == upstream:
				_ = liar.Send(victim, event.Channel, lie(bytes.Clone(event.Data)))
			case event.Kind == link.Received:
				_ = liar.Send(upstream, event.Channel, event.Data)
			}
		}
		if c != nil {
			c.Poll(network.Now())
		}
		network.Advance(match.TickPeriod)
	}
	return c
}

// unknownMatch is on a map that the client must download.
func unknownMatch() *match.Match {
	m, _, _ := arena.Load("arena")
	m.Name = "unknown"
	return &match.Match{Setup: must(rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning())), MapFile: must(arena.Encode(m))}
}

// garble damages one in so many messages of one ID.
func garble(seed uint64, id byte, oneIn int) func([]byte) []byte {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(packet []byte) []byte {
		if packet[0] != id || rng.IntN(oneIn) != 0 {
			return packet
		}
		if rng.IntN(8) == 0 {
			return packet[:rng.IntN(len(packet))]
		}
		for range 1 + rng.IntN(2) {
			packet[rng.IntN(len(packet))] ^= 1 << rng.IntN(8)
		}
		return packet
	}
}

func TestClientSurvivesAServerThatSendsBadData(t *testing.T) {
	match := unknownMatch()
	if c := visitLiar(match, 2*rules.Second, false, func(p []byte) []byte { return p }); c.Status() != client.Playing || c.Report().Desyncs > 0 {
		t.Fatalf("with no lies the client is %v: %v", c.Status(), c.Err())
	}
	for _, id := range []byte{wire.SnapshotID, wire.StatePieceID, wire.WelcomeID, wire.MapPieceID, wire.SeatID} {
		noticed := 0
		for seed := range uint64(6) {
			c := visitLiar(match, 2*rules.Second, seed%2 == 1, garble(seed, id, 1+int(seed/4)))
			if report := c.Report(); c.Err() != nil || report.Malformed > 0 || report.Desyncs > 0 {
				noticed++
			}
		}
		if noticed == 0 {
			t.Errorf("no damage to message %d was noticed", id)
		}
	}
}

func TestBadMapWithTheRightHashIsRefusedByName(t *testing.T) {
	match := unknownMatch()
	match.MapFile[len(match.MapFile)/2] ^= 1
	if c := visitLiar(match, 2*rules.Second, false, func(p []byte) []byte { return p }); c.Err() == nil || !strings.Contains(c.Err().Error(), `map "unknown"`) {
		t.Errorf("the client is %v: %v", c.Status(), c.Err())
	}
}

func FuzzLyingServer(f *testing.F) {
	f.Add(uint64(1), byte(wire.SnapshotID), uint8(3), uint8(15))
	match := fixtures.Bare()
	match.ID[0] = 1 // or the server would draw one
	if c := visitLiar(match, 16, true, func(p []byte) []byte { return p }); c.Status() != client.Playing {
		f.Fatalf("an input would be over while the client is %v", c.Status())
	}
	f.Fuzz(func(t *testing.T, seed uint64, id, oneIn, sync uint8) {
		syncState := sync%16 == 15 // seldom, since its baselines are slow to make
		if c := visitLiar(match, 24, syncState, garble(seed, id%16, 1+int(oneIn%8))); (c.Status() == client.Ended) != (c.Err() != nil) {
			t.Fatalf("the client is %v, with error %v", c.Status(), c.Err())
		}
	})
}
