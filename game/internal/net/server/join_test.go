package server

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func island(seed uint64) *match.Match {
	m := must(design.Island(seed, 192))
	m.Name = strings.Repeat("../", arena.MaxNameBytes/3)
	file := must(arena.Encode(m))
	return &match.Match{Setup: must(rules.NewSetup(must(arena.Decode(file)), rules.Raid, seed, rules.DefaultTuning())), MapFile: file}
}

func TestJoiningInMidMatchTakesOneState(t *testing.T) {
	r := start(t, Config{Bots: 12})
	r.run(15 * rules.Second)
	p := r.join(1, client.Config{Name: "Ada"})
	r.run(rules.Second)
	r.mustBeInStep(p)
	if report := p.Report(); report.StateSnapshots != 1 || p.view.Confirmed.Profile(p.view.Me).Name.String() != "Ada" || r.World().Match().Stats.Shots == 0 {
		t.Errorf("%v", report)
	}
}

func TestAMapComesThroughANarrowPathIsCheckedAndCached(t *testing.T) {
	r := start(t, Config{Match: island(1)})
	r.network.SetDefaultPath(link.Both(link.Conditions{Delay: 40 * time.Millisecond, Loss: 0.05, MaxDatagram: 1280}))
	file, cache := r.Match().MapFile, map[[sha256.Size]byte][]byte{}
	cache[sha256.Sum256(file)] = file[:len(file)/2] // a damaged copy
	var progress []float64
	config := client.Config{
		LoadMap:  func(hash [sha256.Size]byte) []byte { return cache[hash] },
		StoreMap: func(hash [sha256.Size]byte, file []byte) error { cache[hash] = file; return nil },
		Observers: []client.Observer{{Frame: func(v *client.View) {
			if v.Status == client.Downloading {
				progress = append(progress, v.Progress)
			}
		}}},
	}
	first := r.join(1, config)
	if !bytes.Equal(cache[sha256.Sum256(file)], file) || !slices.IsSorted(progress) || len(slices.Compact(progress)) < 2 {
		t.Fatalf("a map of %d bytes came with progress %v", len(file), progress)
	}
	progress = nil
	second := r.join(2, config)
	r.run(rules.Second)
	r.mustBeInStep(first)
	if r.mustBeInStep(second); progress != nil {
		t.Error("the cached map was downloaded again")
	}
}

func TestAMapThatChangesDuringItsDownloadIsReplacedByTheRightOne(t *testing.T) {
	r := start(t, Config{Match: island(1)})
	p := r.dial(1, client.Config{})
	r.until("a download", func() bool { return len(r.sessions) > 0 && r.sessions[0].askedForMap })
	r.ChangeMatch(island(2))
	r.until("joining", func() bool { return p.view.Status == client.Playing })
	r.run(rules.Second)
	if r.mustBeInStep(p); !bytes.Equal(p.view.Match.MapFile, r.Match().MapFile) || p.view.Match.ID != r.Match().ID {
		t.Error("the client plays another match")
	}
}

func TestClientsFollowAChangeOfMatchAndSpectatorsGoOnWatching(t *testing.T) {
	r := start(t, Config{Bots: 2})
	ended := 0
	p := r.join(1, client.Config{Observers: []client.Observer{{Ended: func() { ended++ }}}})
	p.Spectate()
	r.run(rules.Second)
	r.ChangeMatch(builtin("town"))
	r.run(rules.Second)
	r.mustBeInStep(p)
	if w := p.view.Confirmed; w.Setup.Map.Name != r.Match().Setup.Map.Name || w.Player(p.view.Me).Status != rules.Spectating || ended != 1 || len(r.Players()) != 3 {
		t.Errorf("map %q, %d ends, players %+v", w.Setup.Map.Name, ended, r.Players())
	}
	p.ChooseTeam(arena.Resistance)
	r.run(rules.Second)
	if team := r.World().Player(p.view.Me).Team; team != arena.Resistance {
		t.Errorf("the player is in team %v", team)
	}
}

func TestAPlayerRejoinsWithTeamAndScoreAfterAnOutage(t *testing.T) {
	match, score := builtin("arena"), rules.Score{Kills: 5, Deaths: 2, Points: 50}
	world := rules.NewWorld(match.Setup)
	rules.Step(world, &rules.Frame{Commands: []rules.Command{
		{Kind: rules.Join, Team: arena.Resistance, Score: score, Profile: rules.Profile{Key: identity(1).Public()}},
	}})
	r := start(t, Config{Match: match, World: world})
	p := r.join(1, client.Config{Rejoin: time.Minute})
	p.input.Move = rules.MoveOf(rules.FullTilt, 0)
	r.run(rules.Second)

	r.network.SetPath(p.host.Addr(), link.Both(link.Conditions{Outage: true}))
	r.run(rules.Second)
	if held := world.Player(0).Input; held.Move != 0 || p.view.Warning == "" {
		t.Errorf("in an outage the player holds %+v, and is told %q", held, p.view.Warning)
	}
	r.run(15 * rules.Second)
	if p.Status() != client.Reconnecting || len(r.Players()) != 0 {
		t.Fatalf("the client is %v, and the server has %+v", p.Status(), r.Players())
	}
	r.network.SetPath(p.host.Addr(), link.Path{})
	r.run(5 * rules.Second)
	if r.mustBeInStep(p); world.Player(p.view.Me).Score != score || world.Player(p.view.Me).Team != arena.Resistance {
		t.Errorf("back as %+v", world.Player(p.view.Me))
	}
}

func TestOneKeyMayPlayTwiceButReplacesItsSilentSelf(t *testing.T) {
	r := start(t, Config{})
	first, second := r.join(1, client.Config{Name: "Ada"}), r.join(1, client.Config{Name: "Ada"})
	if players := r.Players(); len(players) != 2 || players[0].Name == players[1].Name {
		t.Fatalf("%+v", players)
	}
	first.frozen = true
	r.run(2 * rules.Second)
	r.join(1, client.Config{})
	if r.mustBeInStep(second); len(r.Players()) != 2 {
		t.Errorf("%+v", r.Players())
	}
}

func TestARefusalReachesTheClientInWords(t *testing.T) {
	password := secure.NewPassword("sesame", identity(0).Public())
	r := start(t, Config{Admit: func(a Applicant) wire.Refusal {
		if a.HasProof && password.Check(a.Binding, a.Proof) {
			return wire.Refusal{}
		}
		return wire.Refusal{Cause: wire.CauseNeedPassword, Text: "Say the word.\xff" + strings.Repeat("é", 600)}
	}})
	distrust := errors.New("not that key")
	refused, wary := r.dial(1, client.Config{Rejoin: time.Minute}), r.dial(2, client.Config{Trust: func(secure.PublicKey) error { return distrust }})
	admitted := r.join(3, client.Config{Password: "sesame"})
	var refusal *client.RefusedError
	if !errors.As(refused.Err(), &refusal) || refusal.Cause != wire.CauseNeedPassword || !strings.HasPrefix(refusal.Text, "Say the word.") || !errors.Is(wary.Err(), distrust) {
		t.Errorf("got %v and %v", refused.Err(), wary.Err())
	}
	r.Kick(identity(3).Public(), wire.Refusal{Cause: wire.CauseKicked, Text: "Out."})
	r.run(10)
	if !errors.As(admitted.Err(), &refusal) || refusal.Text != "Out." || r.Connections() != 0 {
		t.Errorf("got %v with %d connections", admitted.Err(), r.Connections())
	}
}

func TestABotGivesWayToAPersonOnAFullServer(t *testing.T) {
	r := start(t, Config{Bots: rules.MaxPlayers})
	r.run(rules.MaxPlayers + 5)
	p := r.join(1, client.Config{})
	r.run(10)
	if r.mustBeInStep(p); len(r.Players()) != rules.MaxPlayers || r.Players()[p.view.Me].Bot {
		t.Errorf("%d players", len(r.Players()))
	}
	r.SetBots(1)
	r.run(rules.MaxPlayers + 5)
	if sizes := r.World().TeamSizes(); sizes != [3]int{0, 1, 1} {
		t.Errorf("teams of %v", sizes)
	}
}

func TestTheSixtyFifthPersonIsToldThatTheServerIsFull(t *testing.T) {
	r := start(t, Config{})
	for key := range byte(rules.MaxPlayers) {
		r.dial(1+key, client.Config{NewReplica: client.Drone})
	}
	r.run(2 * rules.Second)
	last := r.dial(99, client.Config{})
	r.run(rules.Second)
	var refusal *client.RefusedError
	if !errors.As(last.Err(), &refusal) || refusal.Cause != wire.CauseFull || len(r.Players()) != rules.MaxPlayers {
		t.Errorf("got %v with %d players", last.Err(), len(r.Players()))
	}
}

func TestASlowBackupDoesNotStallTheMatch(t *testing.T) {
	release, backedUp := make(chan struct{}), make(chan rules.Tick, 100)
	r := start(t, Config{BackupTicks: 10, Backup: func(_ *match.Match, w *rules.World) error {
		<-release
		backedUp <- w.Tick()
		return nil
	}})
	r.config.WorkerTicks = 0
	r.run(100)
	close(release)
	r.Close("")
	if tick := <-backedUp; tick != 10 || len(backedUp) != 1 {
		t.Errorf("a backup of tick %d and %d more, want that of tick 10 and the last", tick, len(backedUp))
	}
}
