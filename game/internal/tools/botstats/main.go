// Command run plays long matches of bots and checks that they make a game of it.
//
//	go run ./game/internal/tools/botstats -seeds 20 -modes raid
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/botmatch"
	"hypersomnia/game/internal/sim/rules"
)

const longestStall = 20 * rules.Second

type options struct {
	seeds, bots int
	duration    time.Duration
}

func main() {
	var o options
	maps := flag.String("maps", strings.Join(arena.BuiltinNames(), ","), "names or files of maps, with commas between")
	modes := flag.String("modes", strings.Join(rules.ModeNames(), ","), "modes, with commas between")
	flag.IntVar(&o.seeds, "seeds", 20, "matches for each map and mode")
	flag.IntVar(&o.bots, "bots", 16, "bots in a match")
	flag.DurationVar(&o.duration, "duration", 10*time.Minute, "game time of a match")
	flag.Parse()
	if o.seeds < 1 || o.bots < 2 || o.bots > rules.MaxPlayers || o.duration < time.Second {
		fmt.Fprintf(os.Stderr, "a trial needs a seed, 2 to %d bots and a second\n", rules.MaxPlayers)
		os.Exit(2)
	}
	failed := false
	for name := range strings.SplitSeq(*maps, ",") {
		for mode := range strings.SplitSeq(*modes, ",") {
			if err := o.series(name, mode); err != nil {
				fmt.Fprintf(os.Stderr, "%s, %s: %v\n", name, mode, err)
				failed = true
			}
		}
	}
	if failed {
		os.Exit(1)
	}
}

// series plays every seed of one map and mode, and returns the last shortcoming.
func (o options) series(mapName, modeName string) (shortcoming error) {
	m, _, err := arena.Load(mapName)
	if err != nil {
		return err
	}
	mode, err := rules.ParseMode(modeName)
	if err != nil {
		return err
	}
	var wins [3]int32
	for seed := range uint64(o.seeds) {
		setup, err := rules.NewSetup(m, mode, seed+1, rules.DefaultTuning())
		if err != nil {
			return err
		}
		match := botmatch.New(setup, botmatch.Mixed(o.bots))
		match.Play(rules.Tick(o.duration.Seconds()) * rules.Second)
		o.print(match)
		for team, n := range match.World.Match().Wins {
			wins[team] += n
		}
		if s := match.World.Match().Stats; s.Rounds == 0 || s.Kills == 0 || s.TruckMetres == 0 || s.MaxRiders < 3 || match.Worst.Ticks >= longestStall {
			shortcoming = fmt.Errorf("seed %d lacks a round, a kill, a drive or three riders, or has a bot stalled for 20 s", setup.Seed)
		}
	}
	fmt.Printf("%s, %s: Metropolis won %d rounds and the Resistance %d\n", mapName, mode, wins[arena.Metropolis], wins[arena.Resistance])
	if wins[arena.Metropolis] == 0 || wins[arena.Resistance] == 0 {
		return errors.New("one side never won")
	}
	return shortcoming
}

func (o options) print(m *botmatch.Game) {
	s, match, botSeconds := m.World.Setup, m.World.Match(), float64(o.bots)*o.duration.Seconds()
	fmt.Printf("%s %s seed %d: wins %d-%d, %d kills, %d m driven, %d riders, %d wrecks, %d cores loaded; longest stall %.1f s at (%.0f, %.0f); "+
		"changes a second: aim %.0f, keys %.1f, buttons %.1f; %.1f µs a bot a tick\n",
		s.Map.Name, s.Mode, s.Seed, match.Wins[arena.Metropolis], match.Wins[arena.Resistance], match.Stats.Kills, match.Stats.TruckMetres,
		match.Stats.MaxRiders, m.Events[rules.Wrecked], m.Events[rules.CoreLoaded],
		float64(m.Worst.Ticks)/float64(rules.Second), m.Worst.Place.X.Float(), m.Worst.Place.Y.Float(),
		float64(m.AimChanges)/botSeconds, float64(m.MoveChanges)/botSeconds, float64(m.ButtonChanges)/botSeconds,
		float64(m.Thinking.Microseconds())/botSeconds/float64(rules.Second))
}
