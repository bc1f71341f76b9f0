package lab

import (
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/saved"
	"hypersomnia/netproto/secure"
)

// Local describes a match against bots on this machine: the same server and
// client as online, over a perfect link that can be paused. The caller sets
// Client, to give the player a name, a pilot and a screen.
func Local(match *match.Match, bots int, skill bot.Skill, player secure.Identity) Config {
	return Config{
		Match: match, Transport: Virtual, RealTime: true, Seed: match.Setup.Seed,
		Clients: 1, Bots: bots, Skill: skill, Identities: map[int]secure.Identity{0: player},
	}
}

// Resume is Local for a saved game. The player gets their body back if their key is the one that saved it.
func Resume(game *saved.Game, player secure.Identity) Config {
	config := Local(game.Match, game.World.Bots(), game.Skill, player)
	config.World = game.World
	return config
}
