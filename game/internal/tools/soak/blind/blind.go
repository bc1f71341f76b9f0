// Package blind is the player of load tests, who sees nothing and so costs next to nothing.
package blind

import (
	"math/rand/v2"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Steer makes a client play without simulating.
func Steer(config *client.Config) {
	config.NewReplica = client.Drone
	config.Pilot = func(*match.Match, rules.PlayerID) client.Pilot { return new(pilot) }
}

// pilot never rests: it sweeps its aim in most ticks, and changes its keys and its trigger a few times a second.
type pilot struct {
	held rules.Input
	turn int
}

func (p *pilot) Input(*rules.World) rules.Input {
	if rand.N(15) == 0 {
		p.turn = rand.N(41) - 20
	}
	if rand.N(20) == 0 {
		p.held.Move = rules.MoveOf(rules.FullTilt*(rand.N(3)-1), rules.FullTilt*(rand.N(3)-1))
	}
	if rand.N(20) == 0 {
		p.held.Buttons ^= rules.Fire
	}
	p.held.Aim = rules.Aim((int(p.held.Aim) + p.turn + rules.AimSteps) % rules.AimSteps)
	return p.held
}
