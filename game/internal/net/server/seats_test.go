package server

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// pause lets time pass for everybody but the server, as when its process is stopped.
func (r *rig) pause(ticks rules.Tick) {
	for range ticks {
		r.network.Advance(match.TickPeriod)
		for _, p := range r.players {
			p.Poll(r.network.Now())
		}
	}
}

func (r *rig) allPlay() bool {
	for _, p := range r.players {
		if p.view.Status != client.Playing || p.view.Match.ID != r.Match().ID {
			return false
		}
	}
	return true
}

func TestPlayersKeepTheirSeatsWhenTheServerIsStoppedAndContinued(t *testing.T) {
	var r *rig
	r = start(t, Config{Admit: func(Applicant) wire.Refusal {
		if r.People() >= 2 {
			return wire.Refusal{Cause: wire.CauseFull}
		}
		return wire.Refusal{}
	}})
	r.join(1, client.Config{Name: "A", Rejoin: time.Minute})
	r.join(2, client.Config{Name: "B", Rejoin: time.Minute})
	before := r.Players()
	// What a stopped process reads first is what was sent before its clients gave up, so they don't look silent.
	for _, p := range r.players {
		r.network.SetPath(p.host.Addr(), link.Path{Down: link.Conditions{Outage: true}})
	}
	r.until("the clients give up", func() bool { return r.players[1].Status() == client.Reconnecting })
	for _, p := range r.players {
		r.network.SetPath(p.host.Addr(), link.Path{})
	}
	r.pause(2 * rules.Second)
	r.run(2 * rules.Second)

	for i, p := range r.players {
		r.mustBeInStep(p)
		if now := r.Players(); len(now) != 2 || p.view.Me != before[i].ID || now[i].Name != before[i].Name || now[i].Team != before[i].Team {
			t.Fatalf("the players were %+v, and are %+v", before, now)
		}
	}
}

func TestAChangeOfMatchKeepsEverybodysTeamWhoeverLoadsFirst(t *testing.T) {
	for _, c := range []struct{ people, bots int }{{2, 2}, {4, 0}, {6, 20}} {
		r := start(t, Config{Bots: c.bots})
		r.run(rules.Second)
		for key := range byte(c.people) {
			r.join(1+key, client.Config{})
		}
		r.players[1].ChooseTeam(r.World().Player(r.players[0].view.Me).Team)
		r.run(rules.Second)
		before := r.Players()
		first := r.World().Player(r.players[0].view.Me).Team
		if c.bots > 0 && r.World().Player(r.players[1].view.Me).Team != first {
			t.Fatalf("%+v: the friends could not choose one team", c)
		}
		for _, p := range r.players {
			p.frozen = r.World().Player(p.view.Me).Team != first
		}
		r.ChangeMatch(builtin("island"))
		r.run(1)
		r.ChangeMatch(builtin("town"))
		r.run(3 * rules.Second)
		for _, p := range r.players {
			p.frozen = false
		}
		r.until("all play again", r.allPlay)
		r.run(rules.Second)
		for _, p := range before {
			if now := r.World().Player(p.ID).Team; !p.Bot && (now != p.Team || r.World().Profile(p.ID).Key != p.Key) {
				t.Errorf("%+v: player %d was in team %v, and is in %v", c, p.ID, p.Team, now)
			}
		}
	}
}

func TestWhoeverLoadsSlowlyIsNotLeftStandingInTheRound(t *testing.T) {
	r := start(t, Config{})
	r.join(1, client.Config{})
	slow, id := r.seatRaw(2)
	team := r.World().Player(id).Team
	r.ChangeMatch(builtin("town"))
	r.run(15 * rules.Second)
	if r.World().Player(id).Status != rules.Absent {
		t.Error("the player stands in the round")
	}
	slow.say(&wire.Ready{Match: r.MatchNumber()})
	r.run(rules.Second)
	if seat := lastHeard[*wire.Seat](slow); seat.Match != r.MatchNumber() || r.World().Player(rules.PlayerID(seat.Player)).Team != team {
		t.Errorf("back with %+v", r.Players())
	}
}

// closingHost fails to send as ENet does once it has read a peer's goodbye, and before it reports that.
type closingHost struct {
	link.Host
	failure error
}

func (h *closingHost) Send(to link.Peer, channel link.Channel, message []byte) error {
	if h.failure != nil {
		return h.failure
	}
	return h.Host.Send(to, channel, message)
}

func TestOnlyAFullQueueIsLoggedAsTooSlow(t *testing.T) {
	for failure, want := range map[error]link.Reason{link.ErrNotConnected: link.Left, link.ErrBacklog: link.TooSlow} {
		var log bytes.Buffer
		r := &rig{t: t, network: link.NewNetwork(1)}
		host := &closingHost{Host: r.network.NewHost()}
		r.Server = New(r.secure(host, 0), Config{Match: builtin("arena"), WorkerTicks: 2, Log: slog.New(slog.NewTextHandler(&log, nil))})
		r.join(1, client.Config{}).Close()
		host.failure = failure
		r.Say("bye")
		r.run(rules.Second)
		if !strings.Contains(log.String(), want.String()) || len(r.Players()) != 0 {
			t.Errorf("after %q the log reads:\n%s", failure, &log)
		}
	}
}

func TestBackupsFollowAChangeOfMatchAndTheLastTick(t *testing.T) {
	var name string
	var tick rules.Tick
	r := start(t, Config{BackupTicks: 60 * rules.Second, Backup: func(m *match.Match, w *rules.World) error {
		name, tick = m.Setup.Map.Name, w.Tick()
		return nil
	}})
	r.run(10)
	r.ChangeMatch(builtin("town"))
	r.run(2 * rules.Second)
	if r.working.Wait(); name != "town" {
		t.Errorf("after a crash the backup would hold %q", name)
	}
	if r.Close(""); tick != r.World().Tick() {
		t.Errorf("the server stopped at tick %d, and the backup is of tick %d", r.World().Tick(), tick)
	}
}

func TestANewNameCostsNeitherALifeNorTheScore(t *testing.T) {
	m, score := builtin("arena"), rules.Score{Kills: 5, Deaths: 2, Points: 50}
	m.Setup.Tuning.Round.WarmUp, m.Setup.Tuning.Round.Deathmatch = 6*rules.Second, 4*rules.Second
	world := rules.NewWorld(m.Setup)
	rules.Step(world, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Team: arena.Resistance, Score: score, Profile: rules.Profile{Key: identity(1).Public()}},
	}})
	r := start(t, Config{Match: m, World: world})
	r.join(2, client.Config{Name: "Bob"})
	p := r.join(1, client.Config{})
	named := func(name string) func() bool {
		return func() bool { return p.view.Confirmed.Profile(0).Name.String() == name }
	}
	p.Rename("bob", 0)
	r.until("the name changes in the warm-up", named("bob (2)"))
	r.until("a round", func() bool { return world.Match().Phase == rules.Playing && world.Player(0).Alive() })

	body := world.Player(0).Body
	p.Rename("Eve", 7)
	r.run(20)
	p.Say("hello", false)
	r.run(20)
	if last := p.chat[len(p.chat)-1]; last.Name != "Eve" || world.Player(0).Body != body || !strings.Contains(p.chat[1].Text, "is now called Eve") {
		t.Errorf("the player is %v, and the chat reads %+v", world.Player(0).Status, p.chat)
	}
	r.until("the name changes after the round", named("Eve"))
	r.mustBeInStep(p)
	if now := world.Player(0); now.Team != arena.Resistance || now.Score != score || world.Profile(0).Party != 7 {
		t.Errorf("renamed as %+v", now)
	}
}

func TestAMovedPlayerChangesSidesWhateverTheBalance(t *testing.T) {
	r := start(t, Config{Bots: 2})
	a, b, c := r.join(1, client.Config{}), r.join(2, client.Config{}), r.join(3, client.Config{})
	r.until("a round", func() bool { return r.World().Match().Phase == rules.Playing })
	for _, team := range []arena.Team{arena.Resistance, arena.NoTeam, arena.Metropolis} {
		for _, p := range []*player{a, b, c} {
			r.Move(p.view.Me, team)
		}
		r.run(10)
		for _, p := range []*player{a, b, c} {
			if r.mustBeInStep(p); r.World().Player(p.view.Me).Team != team {
				t.Errorf("moved to %v, the players are %+v", team, r.Players())
			}
		}
	}
}

func TestPlayersWaitForARestartingServerButNotForEver(t *testing.T) {
	var last *rules.World
	r := start(t, Config{Backup: func(_ *match.Match, w *rules.World) error { last = w.Clone(); return nil }})
	r.join(1, client.Config{Name: "A", Rejoin: time.Minute})
	p := r.join(2, client.Config{Name: "B", Rejoin: time.Minute})
	before := r.Players()
	r.CloseToRestart("Back soon.")
	r.pause(5 * rules.Second)
	if p.Status() != client.Reconnecting || !strings.Contains(p.view.Warning, "come back") {
		t.Fatalf("the client is %v (%v), and shows %q", p.Status(), p.Err(), p.view.Warning)
	}
	r.Server = New(r.host, Config{Match: r.Match(), World: last, WorkerTicks: 2})
	r.until("all play again", r.allPlay)
	r.run(rules.Second)
	if r.mustBeInStep(p); p.view.Me != before[1].ID || len(r.Guests()) != 2 || r.Players()[1].Team != before[1].Team {
		t.Errorf("the players were %+v, and are %+v", before, r.Players())
	}

	r.CloseToRestart("Gone.")
	r.pause(rules.Second)
	r.network.SetDefaultPath(link.Both(link.Conditions{Outage: true}))
	r.pause(30 * rules.Second)
	if refused, ok := errors.AsType[*client.RefusedError](p.Err()); !ok || refused.Cause != wire.CauseShutdown || refused.Text != "Gone." {
		t.Errorf("the client is %v: %v", p.Status(), p.Err())
	}
}
