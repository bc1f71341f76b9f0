package determinism

import (
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// players makes the frames of a new match from bots and, in slot 0, perhaps a person.
type players struct {
	inputs []func(*rules.World) rules.Input
	joins  []rules.Command
	next   rules.Frame
}

// newPlayers returns so many bots of every skill, after the person if there is one.
func newPlayers(setup *rules.Setup, bots int, person func() rules.Input) *players {
	p, atlas := &players{}, bot.NewAtlas(setup)
	join := func(profile rules.Profile, input func(*rules.World) rules.Input) {
		p.joins = append(p.joins, rules.Command{Kind: rules.Join, Player: rules.PlayerID(len(p.inputs)), Profile: profile})
		p.inputs = append(p.inputs, input)
	}
	if person != nil {
		// Any key but zero marks a person.
		join(rules.Profile{Name: rules.NameOf("You"), Key: [32]byte{1}}, func(*rules.World) rules.Input { return person() })
	}
	for i := range bots {
		id := rules.PlayerID(len(p.inputs))
		join(rules.Profile{Name: rules.NameOf(bot.Name(setup.Seed, id))}, bot.New(atlas, id, bot.Skill(i)%bot.SkillCount, setup.Seed).Input)
	}
	return p
}

// frame returns the frame of w's next step, valid until the next call. In the first, everyone joins.
func (p *players) frame(w *rules.World) *rules.Frame {
	p.next.Commands, p.joins = p.joins, nil
	for id, input := range p.inputs {
		p.next.Inputs[id] = input(w)
	}
	return &p.next
}
