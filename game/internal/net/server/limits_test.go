package server

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/protocol/protocoltest"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/prediction"
)

func (r *rig) inputsUpTo(tick rules.Tick, in rules.Input) *wire.Inputs {
	m := &wire.Inputs{Rate: 60, Match: uint8(r.MatchNumber() & protocol.MatchBits), Tick: uint16(tick), Changes: make([]wire.Change, prediction.MaxInputs)}
	m.Changes[0] = protocol.Diff(match.Control{}, match.Control{Input: in})
	return m
}

func TestInputsBuyNoSpeedOrFireRate(t *testing.T) {
	in := rules.Input{Move: rules.MoveOf(1, 1), Buttons: rules.Fire}
	play := func(eager bool) uint64 {
		r := start(t, Config{})
		p, id := r.seatRaw(1)
		for i := range 2 * rules.Second {
			now := r.World().Tick()
			p.say(r.inputsUpTo(now+10, in))
			if eager {
				// It runs its clock three times as fast, and also tries to change what it has said.
				p.say(r.inputsUpTo(now+10+3*i, in))
				p.say(r.inputsUpTo(now+9, rules.Input{Buttons: rules.Dash}))
			}
			r.run(1)
		}
		if r.World().Player(id).Shots == 0 {
			t.Fatal("the inputs did nothing")
		}
		return r.World().Hash()
	}
	if play(false) != play(true) {
		t.Error("sending more inputs changed the match")
	}
}

func TestLateInputsSteerButDoNotFire(t *testing.T) {
	r := start(t, Config{})
	p, id := r.seatRaw(1)
	in := rules.Input{Aim: 9, Move: rules.MoveOf(1, 1), Buttons: rules.Fire}
	for range rules.Second {
		p.say(r.inputsUpTo(r.World().Tick(), in))
		r.run(1)
	}
	if got := r.World().Player(id); got.Input != (rules.BaseInput{Aim: in.Aim, Move: in.Move}) || got.Shots > 0 {
		t.Errorf("the player holds %+v, and has fired %d shots", got.Input, got.Shots)
	}
}

func TestArrivalsShowAFastClock(t *testing.T) {
	var last [rules.MaxPlayers]Arrival
	r := start(t, Config{Observers: []Observer{{Arrived: func(a *[rules.MaxPlayers]Arrival) { last = *a }}}})
	honest, fast := r.join(1, client.Config{}), r.join(2, client.Config{Hooks: client.Hooks{NewPacer: cheat.FastClock(0.1)}})
	r.run(8 * rules.Second)
	if a := last[honest.view.Me]; a.Packets < 58 || a.Packets > 62 || a.LeastSpare < 0 || a.MostSpare > 3 {
		t.Errorf("honest: %+v", a)
	}
	if a := last[fast.view.Me]; a.LeastSpare < 30 || a.MostSpare < a.LeastSpare+4 {
		t.Errorf("fast: %+v", a)
	}
}

func TestMalformedMessagesAreDroppedAndCounted(t *testing.T) {
	r := start(t, Config{})
	p, _ := r.seatRaw(1)
	hello := must(wire.AppendPacket(nil, &wire.Hello{}))
	bad := [][]byte{{}, {200}, {wire.InputsID}, append(slices.Clone(hello), 0), hello, make([]byte, 5000), must(wire.AppendPacket(nil, &wire.Pings{}))}
	for _, packet := range bad {
		_ = p.Host.Send(p.peer, link.Reliable, packet)
	}
	r.run(20)
	if got := r.Stats().Malformed; got != uint64(len(bad)) || p.gone {
		t.Errorf("%d of %d counted; cut off: %v", got, len(bad), p.gone)
	}
}

func TestAFloodingClientIsCutOffAndCostsTheOthersNothing(t *testing.T) {
	r := start(t, Config{})
	other := r.join(1, client.Config{})
	p, _ := r.seatRaw(2)
	r.run(3 * rules.Second)
	for i := 0; i < 120 && !p.gone; i++ {
		for range 100 {
			_ = p.Send(p.peer, link.Unreliable, &wire.Resend{Match: r.MatchNumber(), First: uint32(r.World().Tick() - 150), Count: 1024})
		}
		r.run(1)
	}
	if r.mustBeInStep(other); !p.gone || p.reason != link.Flooding || other.Report().LateInputs > 0 {
		t.Errorf("cut off: %v, for %v; the other: %v", p.gone, p.reason, other.Report())
	}
	backlog := 0
	for _, m := range p.heard {
		if m.ID() == wire.BacklogID {
			backlog += datagramBytes + m.BitLen()/8
		}
	}
	if backlog == 0 || backlog > 2*resendRate {
		t.Errorf("it was sent %d bytes again", backlog)
	}
}

func TestAConnectionThatAsksForNothingIsDropped(t *testing.T) {
	r := start(t, Config{})
	silent, loading := r.connect(1), r.connect(2)
	loading.say(&wire.Hello{})
	if r.run(silenceTicks); !silent.gone || loading.gone {
		t.Fatalf("gone: %v and %v", silent.gone, loading.gone)
	}
	if r.run(loadingTicks); !loading.gone {
		t.Error("a client that never got ready keeps its place")
	}
}

func TestAStalledClientReleasesItsKeysAndComesBackWithNoBurst(t *testing.T) {
	r := start(t, Config{Bots: 1})
	p := r.join(1, client.Config{})
	p.input = rules.Input{Move: rules.MoveOf(rules.FullTilt, 0), Buttons: rules.Fire}
	r.run(rules.Second)
	p.frozen = true
	r.run(6 * rules.Second)
	if held := r.World().LastInput(p.view.Me); held != p.input.Neutral() {
		t.Errorf("the player holds %+v", held)
	}
	p.frozen, p.asked = false, 0
	r.run(2 * rules.Second)
	if r.mustBeInStep(p); p.asked > 2*int(rules.Second)+10 || r.World().LastInput(p.view.Me) != p.input || p.Report().Joins != 1 {
		t.Errorf("%d inputs in two seconds: %v", p.asked, p.Report())
	}
}

func TestChatReachesTheRightPlayersAtAHumanRate(t *testing.T) {
	r := start(t, Config{Muted: func(key secure.PublicKey) (string, bool) { return "You are muted.", key == identity(3).Public() }})
	ada, enemy, muted := r.join(1, client.Config{Name: "Ada"}), r.join(2, client.Config{}), r.join(3, client.Config{})
	texts := func(p *player) (all []string) {
		for _, line := range p.chat {
			all = append(all, line.Name+":"+line.Text)
		}
		return all
	}
	ada.Say("hello\x1b", false)
	ada.Say("flank", true)
	r.run(10)
	muted.Say("me too", false)
	r.run(10)
	if got := texts(enemy); !slices.Equal(got, []string{"Ada:hello"}) {
		t.Errorf("the enemy read %q", got)
	}
	if got := texts(muted); !slices.Equal(got, []string{"Ada:hello", "Ada:flank", ":You are muted."}) {
		t.Errorf("the muted friend read %q", got)
	}
	r.run(5 * rules.Second)
	for range 50 {
		ada.Say(strings.Repeat("x", 2000), false)
	}
	if r.run(10); len(enemy.chat) != 1+ChatBurst || r.Stats().Flooded != 50-ChatBurst {
		t.Errorf("%d lines got through, and %d were dropped", len(enemy.chat)-1, r.Stats().Flooded)
	}
}

func TestReportsCommandsAndPingsArrive(t *testing.T) {
	var reported string
	r := start(t, Config{
		Bots: 1,
		Observers: []Observer{{Reported: func(by, accused rules.PlayerID, reason string) {
			reported = string([]byte{'0' + byte(by), '0' + byte(accused)}) + reason
		}}},
		Command: func(key secure.PublicKey, line string, reply func(wire.AdminReply)) {
			reply(wire.AdminReply{OK: key == identity(2).Public(), Text: line, Data: make([]byte, MaxReplyData)})
		},
	})
	p, tool := r.join(1, client.Config{}), r.connect(2)
	p.Accuse(0, "spins")
	p.Admin("status")
	tool.say(&wire.AdminRequest{Line: "bots 3"})
	r.run(3 * rules.Second)
	if reply := lastHeard[*wire.AdminReply](tool); reply == nil || !reply.OK || len(reply.Data) != MaxReplyData || len(r.Players()) != 2 {
		t.Errorf("the tool was told %.100v", reply)
	}
	if reported != "10spins" || len(p.replies) != 1 || p.replies[0].OK || p.view.Pings[0] != 0 || p.view.Pings[1].Milliseconds() < 40 {
		t.Errorf("report %q, %d replies, pings %v", reported, len(p.replies), p.view.Pings[:2])
	}
}

// FuzzClientMessages sends packets, each after its length, from a seated peer.
func FuzzClientMessages(f *testing.F) {
	var seed []byte
	for _, m := range []wire.Message{
		&wire.Inputs{Rate: 60, Match: 1, Tick: 16, Changes: []wire.Change{{Changed: true, Turn: 5}}}, &wire.Resend{Match: 1, First: 9, Count: 3},
		&wire.Repair{Match: 1}, &wire.Receipt{Match: 1, Tick: 8}, &wire.TeamChoice{Spectate: true}, &wire.Say{Text: "hi"},
		&wire.Report{Player: 1}, &wire.AdminRequest{Line: "x"}, &wire.MapRequest{Match: 1}, &wire.Ready{Match: 1},
	} {
		packet := must(wire.AppendPacket(nil, m))
		seed = append(append(seed, byte(len(packet))), packet...)
	}
	f.Add(seed, byte(0))
	f.Add(seed, byte(15))
	match := fixtures.Bare()
	f.Fuzz(func(t *testing.T, packets []byte, sync byte) {
		syncState := sync%16 == 15 // seldom, since its baselines are slow to make
		plain := protocoltest.NewPlain()
		r := (&rig{t: t, network: plain.Network, plain: plain}).serve(Config{Match: match, SyncState: syncState})
		other, p := r.dial(1, client.Config{}), &raw{Sender: protocol.Sender{Host: r.newHost(2)}}
		p.peer, r.raws = must(p.Host.Connect(r.host.Addr())), []*raw{p}
		r.until("connecting", func() bool { return r.Connections() == 2 })
		p.say(&wire.Hello{Name: "Raw"})
		p.say(&wire.Ready{Match: r.MatchNumber()})
		r.until("joining", func() bool { return other.Status() == client.Playing && lastHeard[*wire.Seat](p) != nil })
		for i := 0; len(packets) > 0 && i < 64; i++ {
			n := min(int(packets[0]), len(packets)-1)
			_ = p.Host.Send(p.peer, link.Reliable, packets[1:1+n])
			if packets = packets[1+n:]; i%4 == 3 {
				r.run(1)
			}
		}
		r.run(4)
		r.mustBeInStep(other)
	})
}

func TestAPlayerWhoseInputsComeLateStillSigns(t *testing.T) {
	r := start(t, Config{RequireSignatures: true})
	p := r.join(1, client.Config{})
	for tick := range 60 * rules.Second {
		// The link lurches every three seconds, while the player aims and taps the trigger.
		if tick%(3*rules.Second) == 0 {
			r.network.SetDefaultPath(link.Both(link.Conditions{Delay: time.Duration(20+tick/(3*rules.Second)%2*100) * time.Millisecond}))
		}
		p.input = rules.Input{Aim: rules.Aim(tick), Buttons: rules.Buttons(tick/2%2) * rules.Fire}
		r.run(1)
	}
	r.network.SetDefaultPath(link.Path{})
	r.run(rules.Second)
	if r.mustBeInStep(p); p.Report().LateInputs < 50 || r.sessions[0].unsigned > 0 {
		t.Errorf("%d inputs came late, and %d ticks were left unsigned", p.Report().LateInputs, r.sessions[0].unsigned)
	}
}
