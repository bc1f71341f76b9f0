package main

import (
	"math/rand/v2"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// seriesLength is how many matches the same players play together.
const seriesLength = 10

// frameRates include some that beat against the ticks.
var frameRates = [...]int{20, 24, 30, 45, 60, 75, 144, 240}

// entrant is one client of a match.
type entrant struct {
	lab.Player
	line line
	path link.Path
}

// lineup is who plays a match, and where.
type lineup struct {
	seed     uint64
	mapName  string
	mode     rules.Mode
	majority bool // of blatant cheats
	entrants []entrant
}

// cast is who may play.
type cast struct {
	people []*hand.Person // with none, they are modelled
	cheats []cheat.Cheat
}

// lineup returns the match of a seed. Ten seeds in a row are a series: the same players meet twice
// in each mode. A third of them cheat, or in every eighth series three quarters, all blatantly.
func (c cast) lineup(seed uint64) lineup {
	series := seed / seriesLength
	l := lineup{seed: seed, mode: rules.Mode(seed % uint64(rules.ModeCount)), majority: series%8 == 7}
	random, luck := rand.New(rand.NewPCG(series, 0)), fixed.Rand(seed)
	size, cheats := [...]int{12, 16, 12, 8}[series%4], c.cheats
	cheaters := size / 3
	if l.majority {
		cheaters, cheats = size*3/4, slices.DeleteFunc(slices.Clone(cheats), func(c cheat.Cheat) bool { return c.Variant != "" })
	}
	// Most matches are among neighbours. In the rest, two in three have a bad or a bursty line.
	lines := [...][]line{{good}, {good, fair}, {good}, {fair, bad, bursty}}[(seed+seed/20)%4]
	for i := range size {
		const turns = 4 // the mean number of cheaters in a series
		e := entrant{line: lines[luck.Between(0, int32(len(lines)-1))]}
		e.path, e.Skill = e.line.path(&luck), bot.Skill(random.IntN(int(bot.SkillCount)))
		e.Hand = &hand.Player{FPS: frameRates[random.IntN(len(frameRates))], Seed: random.Uint64()}
		if len(c.people) == 0 {
			e.Hand.Person = hand.Modelled(e.Hand.Seed)
		} else {
			e.Hand.Person = c.people[random.IntN(len(c.people))]
		}
		if i < cheaters && len(cheats) > 0 {
			e.Cheat = &cheats[(series*turns+uint64(i))%uint64(len(cheats))]
		}
		l.entrants = append(l.entrants, e)
	}
	maps := slices.DeleteFunc(slices.Clone(arena.BuiltinNames()), func(name string) bool {
		_, err := match.Load(name, l.mode, seed)
		return err != nil // the map lacks what the mode needs
	})
	l.mapName = maps[seed/uint64(rules.ModeCount)%uint64(len(maps))]
	return l
}

// outcome is how one entrant fared.
type outcome struct {
	detect.Player
	kills, deaths int
}

// scores counts kills and deaths through all of a world's matches.
type scores [rules.MaxPlayers]struct{ kills, deaths int }

func (s *scores) count(w *rules.World, events []rules.Event) {
	for i := range events {
		if e := &events[i]; e.Kind == rules.Kill && w.Hostile(e.Player, e.Victim) {
			s[e.Player].kills++
			s[e.Victim].deaths++
		}
	}
}

// outcomes puts the players in the order of their slots.
func (s *scores) outcomes(players []detect.Player) []outcome {
	all := make([]outcome, len(players))
	for _, p := range players {
		p.AimError, p.Reaction = nil, nil
		all[p.ID] = outcome{p, s[p.ID].kills, s[p.ID].deaths}
	}
	return all
}
