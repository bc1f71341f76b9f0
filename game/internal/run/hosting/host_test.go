package hosting

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/netproto/secure"
)

func light(s *Server, name, password string) client.Config {
	return client.Config{Server: s.Addr(), Name: name, Password: password, NewReplica: client.Drone}
}

func status(t *testing.T, s *Server) (got admin.Status) {
	if err := json.Unmarshal(ask(t, s, "status").Data, &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestBansAndMutesFollowTheKeyThroughARestart(t *testing.T) {
	t.Parallel()
	s := start(t, Options{Config: settings()})
	cheat, loud := secure.NewIdentity(), secure.NewIdentity()
	banned, muted := arrive(t, cheat, light(s, "Eve", "")).plays("arena"), arrive(t, loud, light(s, "Lou", "")).plays("arena")
	order(t, s, "ban Eve 2h aimbot")
	banned.isTold(wire.CauseBanned, "until 20", "aimbot")
	muted.quit()
	order(t, s, "mute Lou spam")
	s.Stop()

	s = start(t, Options{Config: settings()})
	arrive(t, cheat, light(s, "Not Eve", "")).isTold(wire.CauseBanned, "until 20", "aimbot")
	muted = arrive(t, loud, light(s, "Not Lou", "")).plays("arena")
	muted.say("buy gold")
	muted.hears("You are muted permanently: spam")
	order(t, s, "unban Eve")
	order(t, s, `unmute "Not Lou"`)
	pardoned := arrive(t, cheat, light(s, "Eve", "")).plays("arena")
	muted.say("sorry")
	pardoned.hears("sorry")
	if audit := string(must(os.ReadFile(userfiles.Data("audit.log")))); !strings.Contains(audit, "ban Eve 2h aimbot") {
		t.Errorf("the audit log reads:\n%s", audit)
	}
}

func TestPasswordFullServerAndGoodbye(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Password, config.MaxPlayers = "swordfish", 1
	s := start(t, Options{Config: config, Goodbye: "The host has quit."})
	arrive(t, secure.NewIdentity(), light(s, "", "")).isTold(wire.CauseNeedPassword)
	arrive(t, secure.NewIdentity(), light(s, "", "tuna")).isTold(wire.CauseWrongPassword)
	inside := arrive(t, secure.NewIdentity(), light(s, "", "swordfish")).plays("arena")
	arrive(t, secure.NewIdentity(), light(s, "", "swordfish")).isTold(wire.CauseFull, "1 of 1")

	eventually(t, "the server is listed", func() bool {
		found, _, err := discovery.Ask(t.Context(), s.Addr())
		return err == nil && found.Map == "arena" && found.People == 1 && found.Password && found.Problem() == "full"
	})
	s.Stop()
	inside.isTold(wire.CauseShutdown, "The host has quit.")
}

func TestAPlayerWhoIsBusyLoadingLearnsThatTheServerStopped(t *testing.T) {
	t.Parallel()
	s := start(t, Options{Config: settings()})
	arrive(t, secure.NewIdentity(), client.Config{Server: s.Addr(), LoadMap: func([sha256.Size]byte) []byte {
		s.Stop()
		return nil
	}}).isTold(wire.CauseShutdown)
}

func TestAdminRunsTheMatchAndBotsGiveWay(t *testing.T) {
	t.Parallel()
	config := settings()
	config.MaxPlayers, config.Bots, config.Rotation = 3, 3, []string{"arena", "island:raid"}
	s := start(t, Options{Config: config})
	first := arrive(t, secure.NewIdentity(), client.Config{Server: s.Addr(), Name: "Alice"}).plays("arena")
	second := arrive(t, secure.NewIdentity(), light(s, "Аl\u200bice", "")).plays("arena")
	var people []string
	for _, p := range status(t, s).Players {
		if people = append(people, p.Name); p.Bot {
			people[len(people)-1] = "bot"
		}
	}
	if all := strings.Join(people, ","); len(people) != 3 || strings.Count(all, "bot") != 1 || !strings.Contains(all, "Аlice (2)") {
		t.Errorf("the players are %q", people)
	}

	order(t, s, "say map change")
	first.hears("map change")
	for _, line := range []string{"map nowhere", "map ../bans.toml", "map town ctf", "bots 4"} {
		if ask(t, s, line).OK {
			t.Errorf("%s succeeded", line)
		}
	}
	order(t, s, "map town")
	first.plays("town")
	if got := order(t, s, "next"); got != "now playing raid on island" {
		t.Error(got)
	}
	order(t, s, "mode deathmatch")
	order(t, s, "bots 0")
	second.plays("island")
	eventually(t, "two people play alone", func() bool { now := status(t, s); return len(now.Players) == 2 && now.Mode == "deathmatch" })
	order(t, s, `kick "alice (2)" impostor`)
	second.isTold(wire.CauseKicked, "impostor")
	if report := first.plays("island").quit(); report.Desyncs > 0 {
		t.Error(report)
	}
}

func TestReloadTakesGoodSettingsAndKeepsOldOnesOtherwise(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	s := start(t, Options{Config: settings(), Reload: func() (hostconfig.Config, error) {
		if broken.Load() {
			return hostconfig.Config{}, errors.New("server.toml:3: oops")
		}
		next := settings()
		next.Password, next.Sync, next.Admins = "new", "state", nil
		return next, nil
	}})
	broken.Store(true)
	if reply := ask(t, s, "reload"); reply.OK || !strings.Contains(reply.Text, "server.toml:3") {
		t.Errorf("got %+v", reply)
	}
	broken.Store(false)
	if got := order(t, s, "reload"); !strings.HasSuffix(got, "restart: sync") {
		t.Error(got)
	}
	arrive(t, secure.NewIdentity(), light(s, "", "")).isTold(wire.CauseNeedPassword)
	if reply := ask(t, s, "status"); reply.OK || !strings.Contains(reply.Text, "not an admin") {
		t.Errorf("a former admin got %+v", reply)
	}
}

func TestIdlePlayersAreRemovedButSpectatorsStay(t *testing.T) {
	t.Parallel()
	config := settings()
	config.IdleKick.Duration = 2 * time.Second
	s := start(t, Options{Config: config})
	watching := light(s, "Watcher", "")
	var watcher atomic.Pointer[guest]
	asked := false
	watching.Observers = []client.Observer{{Frame: func(view *client.View) {
		if g := watcher.Load(); g != nil && view.Status == client.Playing && !asked {
			asked = true
			g.client.Spectate()
		}
	}}}
	watcher.Store(arrive(t, secure.NewIdentity(), watching))
	watcher.Load().plays("arena")
	arrive(t, secure.NewIdentity(), light(s, "Sleeper", "")).isTold(wire.CauseIdle, "2s")
	if left := status(t, s).Players; len(left) != 1 || left[0].Name != "Watcher" {
		t.Errorf("left: %+v", left)
	}
}

func TestEmptyServerDozesUnlessGivenADuration(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Bots = 2
	dozing := start(t, Options{Config: config})
	const ticks = 3 * uint64(dozeAfter)
	if report := start(t, Options{Config: config, Ticks: ticks}).Wait(); report.Ticks != ticks || report.TickP99MS == 0 || (report.TickCPUP99MS > 0) != (runtime.GOOS == "linux") {
		t.Errorf("got %+v", report)
	}
	if report := dozing.Stop(); report.Ticks > uint64(dozeAfter) {
		t.Errorf("an empty server stepped %d ticks", report.Ticks)
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	taken := start(t, Options{Config: settings()}).Addr().String()
	for want, change := range map[string]func(*hostconfig.Config){
		"is taken":    func(c *hostconfig.Config) { c.Listen = taken },
		"missing.map": func(c *hostconfig.Config) { c.Rotation = []string{"arena", "missing.map"} },
		"max_players": func(c *hostconfig.Config) { c.MaxPlayers = 0 },
	} {
		config := settings()
		change(&config)
		if _, err := Start(t.Context(), Options{Config: config}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want mention of %q", err, want)
		}
	}
}
