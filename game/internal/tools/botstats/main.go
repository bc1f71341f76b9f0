// Command botstats plays long matches of bots, and checks that they make a game of it and that the game is balanced.
//
//	go run ./game/internal/tools/botstats -seeds 20 -modes raid
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/botmatch"
	"hypersomnia/game/internal/sim/rules"
)

type options struct {
	seeds, bots int
	first       uint64
	duration    time.Duration
}

func main() {
	var o options
	maps := flag.String("maps", strings.Join(arena.BuiltinNames(), ","), "names or files of maps, with commas between")
	modes := flag.String("modes", strings.Join(rules.ModeNames(), ","), "modes, with commas between; a map is passed over in those that it doesn't offer")
	flag.IntVar(&o.seeds, "seeds", 20, "matches for each map and mode")
	flag.Uint64Var(&o.first, "first", 1, "the first seed")
	flag.IntVar(&o.bots, "bots", 16, "bots in a match")
	flag.DurationVar(&o.duration, "duration", 10*time.Minute, "game time of a match")
	flag.Parse()
	if o.seeds < 1 || o.bots < 2 || o.bots > rules.MaxPlayers || o.duration < time.Second {
		fmt.Fprintf(os.Stderr, "a trial needs a seed, 2 to %d bots and a second\n", rules.MaxPlayers)
		os.Exit(2)
	}
	faults, err := o.run(strings.Split(*maps, ","), strings.Split(*modes, ","))
	if err != nil {
		faults = append(faults, err.Error())
	}
	if len(faults) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(faults, "\n"))
		os.Exit(1)
	}
}

// run plays each mode on each map, and returns what fell short.
func (o options) run(mapNames, modeNames []string) (faults []string, err error) {
	for _, modeName := range modeNames {
		mode, err := rules.ParseMode(modeName)
		if err != nil {
			return faults, err
		}
		all := series{mode: mode, name: "all maps"}
		for _, mapName := range mapNames {
			m, _, err := arena.Load(mapName)
			if err != nil {
				return faults, err
			}
			one := series{mode: mode, name: m.Name}
			if err := o.play(m, &one, &all); err != nil {
				fmt.Printf("%s, %s: passed over: %v\n", m.Name, mode, err)
				continue
			}
			fmt.Println(&one)
			faults = append(faults, one.faults()...)
		}
		if all.matches == 0 {
			faults = append(faults, fmt.Sprintf("no map offers %s", mode))
		} else if mode == rules.Deathmatch {
			fmt.Println(&all)
			faults = append(faults, all.idleGuns()...)
		}
	}
	return faults, nil
}

func (o options) play(m *arena.Map, one, all *series) error {
	for i := range uint64(o.seeds) {
		setup, err := rules.NewSetup(m, one.mode, o.first+i, rules.DefaultTuning())
		if err != nil {
			return err
		}
		game := botmatch.New(setup, botmatch.Mixed(o.bots))
		game.Play(rules.Tick(o.duration.Seconds()) * rules.Second)
		o.print(game)
		one.add(game)
		all.add(game)
	}
	return nil
}

func (o options) print(g *botmatch.Game) {
	s, stats, wins, botSeconds := g.World.Setup, g.World.Match().Stats, g.World.Contest().RoundWins, float64(o.bots)*o.duration.Seconds()
	fmt.Printf("  %s %s seed %d: wins %d-%d, %d kills, %d m driven, %d riders, %d wrecks, %d cores loaded, %d bombs planted; longest stall %.1f s at (%.0f, %.0f); "+
		"changes a second: aim %.0f, keys %.1f, buttons %.1f; %.1f µs a bot a tick\n",
		s.Map.Name, s.Mode, s.Seed, wins[arena.Metropolis], wins[arena.Resistance], stats.Kills, stats.TruckMetres,
		stats.MaxRiders, g.Events[rules.Wrecked], g.Events[rules.CoreLoaded], g.Events[rules.BombPlanted],
		float64(g.Worst.Ticks)/float64(rules.Second), g.Worst.Place.X.Float(), g.Worst.Place.Y.Float(),
		float64(g.AimChanges)/botSeconds, float64(g.MoveChanges)/botSeconds, float64(g.ButtonChanges)/botSeconds,
		float64(g.Thinking.Microseconds())/botSeconds/float64(rules.Second))
}
