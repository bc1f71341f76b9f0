package main

import (
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/netproto/link"
)

const clients = 12

// entrant is one client of a match.
type entrant struct {
	skill  bot.Skill
	line   line
	path   link.Path
	cheats bool
	cheat  cheat.Cheat
}

// line is a sort of connection.
type line uint8

const (
	good   line = iota // 20 to 60 ms
	fair               // 60 to 120 ms, with some jitter and loss
	bad                // 150 to 250 ms, 20 ms of jitter, 5% loss
	bursty             // 200 ms, with stalls and outages every few seconds
)

func (l line) String() string { return [...]string{"good", "fair", "bad", "bursty"}[l] }

// lineup is who plays a match, and where. It follows from the seed, and so need not be stored beside the recording.
type lineup struct {
	seed     uint64
	mapName  string
	entrants []entrant
}

// lineupOf gives half of the clients a cheat. Maps, cheats, skills and lines
// take turns, so that a run of seeds covers their combinations evenly.
func lineupOf(seed uint64) lineup {
	maps := arena.BuiltinNames()
	l := lineup{seed: seed, mapName: maps[seed%uint64(len(maps))]}
	random := fixed.Rand(seed)
	for i := range uint64(clients) {
		turn := seed*clients/2 + i/2
		e := entrant{
			skill: bot.Skill((i/2 + seed/3) % uint64(bot.SkillCount)),
			line:  [...]line{good, good, good, fair, fair, bad, bursty}[turn%7],
		}
		if e.cheats = (i+i/2)%2 == 0; e.cheats {
			e.cheat = cheat.Cheat{Kind: detect.Kind(turn / 2 % uint64(detect.KindCount)), Subtle: turn%2 == 1}
		}
		e.path = e.line.path(&random)
		l.entrants = append(l.entrants, e)
	}
	return l
}

func (l line) path(random *fixed.Rand) link.Path {
	ms := func(lo, hi int32) time.Duration { return time.Duration(random.Between(lo, hi)) * time.Millisecond }
	switch l {
	case good:
		return lab.Symmetric(ms(20, 60), ms(0, 3), 0)
	case fair:
		return lab.Symmetric(ms(60, 120), ms(3, 10), 0.01)
	case bad:
		return lab.Symmetric(ms(150, 250), 20*time.Millisecond, 0.05)
	default:
		return lab.Symmetric(200*time.Millisecond, 10*time.Millisecond, 0.02)
	}
}

// weather returns a bursty line's next state, and for how many ticks it lasts.
func weather(calm link.Path, wasCalm bool, random *fixed.Rand) (link.Path, int32) {
	if !wasCalm {
		return calm, random.Between(60, 360)
	}
	storm := calm.Up
	if storm.Outage = random.Between(0, 1) == 0; !storm.Outage {
		storm.Delay += time.Duration(random.Between(60, 250)) * time.Millisecond
		storm.Jitter *= 5
	}
	return link.Both(storm), random.Between(6, 40)
}
