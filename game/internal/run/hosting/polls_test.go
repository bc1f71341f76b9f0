package hosting

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func (g *guest) isAsked(question string) {
	g.t.Helper()
	g.await("it is asked "+question, func() bool { return g.poll.Question == question })
}

func TestLeavingEscapesNeitherAVoteNorItsCooldown(t *testing.T) {
	t.Parallel()
	config, caller, accused := settings(), secure.NewIdentity(), secure.NewIdentity()
	moderator := secure.NewIdentity()
	config.Moderators = []secure.Fingerprint{moderator.Public().Fingerprint()}
	s := start(t, Options{Config: config})
	ann, pest, mod := arrive(t, caller, light(s, "Ann", "")), arrive(t, accused, light(s, "Voted Pest", "")), arrive(t, moderator, light(s, "Mod", ""))
	pest.plays("arena")
	mod.plays("arena").await("it knows its rights", func() bool { return mod.rights.Role == wire.RoleModerator && slices.Contains(mod.rights.Maps, "town") })
	ann.plays("arena").asks("votekick Mod")
	ann.hears("can't be voted out")
	ann.asks("votekick Voted Pest")
	pest.isAsked("Kick Voted Pest?")
	pest.quit()
	ann.quit()

	ann = arrive(t, caller, light(s, "Not Ann", "")).plays("arena")
	ann.await("it sees its own ballot", func() bool { return ann.poll.Chosen == 1 && ann.poll.Needed == 2 })
	mod.asks("vote yes")
	ann.hears("voted Voted Pest out")
	arrive(t, accused, light(s, "Angel", "")).isTold(wire.CauseBanned, "voted you out", "until")
	ann.asks("votemap town")
	ann.hears("before you call another vote")

	mod.asks("votemap town")
	ann.isAsked("Play town (deathmatch)?")
	ann.asks("vote yes")
	ann.plays("town").isAsked("")
}

func TestPlayersChooseTheNextMapDuringTheLastResults(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Rotation, config.RoundsPerMap, config.Bots, config.RoundTime.Duration = []string{"arena", "island:raid", "town"}, 1, 1, time.Second
	s := start(t, Options{Config: config})
	g := arrive(t, secure.NewIdentity(), light(s, "", ""))
	g.isAsked("Which map next?")
	g.await("the rotation is offered", func() bool { return len(g.poll.Options) == 3 && g.poll.Options[1].Text == "town (deathmatch)" })
	g.asks("vote 2")
	g.plays("town")
}

func TestATeamKillerIsWarnedAndThenKeptOut(t *testing.T) {
	t.Parallel()
	killer := secure.NewIdentity().Public()
	first := must(match.Load("arena", rules.Deathmatch, 1))
	world := rules.NewWorld(first.Setup)
	join := func(id rules.PlayerID, team arena.Team, key secure.PublicKey) rules.Command {
		return rules.Command{Kind: rules.Join, Player: id, Team: team, Profile: rules.Profile{Name: rules.NameOf("Griefer"), Key: key}}
	}
	rules.Step(world, &rules.Frame{Commands: []rules.Command{
		join(0, arena.Metropolis, killer), join(1, arena.Metropolis, secure.PublicKey{1}), join(2, arena.Metropolis, secure.PublicKey{}),
		join(3, arena.Resistance, secure.PublicKey{3}), join(4, arena.Resistance, secure.PublicKey{4}), {Kind: rules.Restart},
	}})
	config := settings()
	config.TeamKillLimit = 2
	h := must(open(Options{Config: config, Match: first, World: world}))
	defer h.close()
	stays := func(victims ...rules.PlayerID) bool {
		for _, victim := range victims {
			h.judgeKills(nil, world, []rules.Event{{Kind: rules.Kill, Victim: victim, Friendly: victim == 1 || victim == 2}})
		}
		return slices.Contains(h.game.Guests(), server.Guest{Key: killer})
	}
	if !stays(1, 1) {
		t.Fatal("one grenade removed the player")
	}
	time.Sleep(time.Second) // the least between two offences
	if !stays(0, 2, 3) {
		t.Fatal("killing oneself, a bot or an enemy counted")
	}
	if stays(1) {
		t.Error("the killer stays")
	}
	if ban, _ := h.book.Find(bans.Ban, killer.Fingerprint(), time.Now()); !strings.Contains(ban.Reason, "team killing") || ban.Until.IsZero() {
		t.Errorf("the ban is %+v", ban)
	}
}
