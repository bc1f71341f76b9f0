package lab

import (
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Player is who sits at a client's controls: a bot, which may aim with a person's hand, and may cheat.
type Player struct {
	Skill bot.Skill
	Hand  *hand.Player
	Cheat *cheat.Cheat
}

// Pilot returns the player in a slot of a match.
func (p Player) Pilot(atlas *bot.Atlas, me rules.PlayerID, seed uint64) client.Pilot {
	b := bot.New(atlas, me, p.Skill, seed)
	var user cheat.User = b
	if p.Hand != nil {
		user = p.Hand.Take(b, me, seed)
	}
	if p.Cheat != nil {
		return p.Cheat.Wrap(user, me, seed)
	}
	return user
}

// Seat puts the player at a client's controls.
func (p Player) Seat(config *client.Config) {
	config.Pilot = func(m *match.Match, me rules.PlayerID) client.Pilot {
		return p.Pilot(bot.NewAtlas(m.Setup), me, m.Setup.Seed)
	}
	if p.Cheat != nil && p.Cheat.Overclock() != 0 {
		config.Hooks.NewPacer = cheat.FastClock(p.Cheat.Overclock())
	}
}

// player returns who plays as a client. Clients take the People in turn, from one that the seed picks.
func (c *Config) player(index int) Player {
	p := Player{Skill: c.Skill}
	if how, cheats := c.Cheats[index]; cheats {
		p.Cheat = &how
	}
	if len(c.People) == 0 && c.FPS == 0 {
		return p
	}
	p.Hand = &hand.Player{FPS: c.FPS, Seed: c.Seed*rules.MaxPlayers + uint64(index)}
	if len(c.People) == 0 {
		p.Hand.Person = hand.Modelled(p.Hand.Seed + c.Seed)
	} else {
		p.Hand.Person = c.People[(c.Seed+uint64(index))%uint64(len(c.People))]
	}
	return p
}
