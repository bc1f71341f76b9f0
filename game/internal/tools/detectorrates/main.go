// Command detectorrates measures the cheat detectors. It plays five-minute matches of bots with people's
// hands, some of them cheating, and counts who is flagged, in one match and pooled. It exits 1 if a bound
// is not kept. docs/detectors.md describes the matches.
//
//	go run ./game/internal/tools/detectorrates -hands strokes.csv
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"sync"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/rules"
)

const (
	matchTicks = 300 * rules.Second
	maxMatches = 100_000
)

// player is a way to play a line-up for some ticks.
type player func(lineup, context.Context, rules.Tick) ([]outcome, error)

type options struct {
	hands, only            string
	first, matches         uint64
	workers                int
	tuning, inLab, listing bool
}

func main() {
	var o options
	flag.StringVar(&o.hands, "hands", "", "a `file` of recorded strokes; without it, people are modelled")
	flag.BoolVar(&o.tuning, "tuning", false, "take the file's first, third, fifth... people, on whom the detectors were tuned, and not the others")
	flag.Uint64Var(&o.first, "first", 10000, "the first seed; the detectors were tuned on seeds below 10000")
	flag.Uint64Var(&o.matches, "matches", 200, "how many matches; each ten have the same players")
	flag.StringVar(&o.only, "cheats", "", "only these cheats, as in aimbot:glide,wallhack")
	flag.BoolVar(&o.inLab, "lab", false, "play with real clients and review the recordings, which is slower, and tests speedhacks too")
	flag.IntVar(&o.workers, "workers", runtime.NumCPU(), "how many matches at once")
	flag.BoolVar(&o.listing, "list", false, "also print every honest player who is flagged, and every cheat who isn't")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := o.run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (o *options) cast() (c cast, err error) {
	c.cheats = slices.DeleteFunc(cheat.All(), func(c cheat.Cheat) bool { return c.Kind == detect.Speedhack && !o.inLab })
	if o.only != "" {
		c.cheats = nil
		for name := range strings.SplitSeq(o.only, ",") {
			_, one, err := cheat.Parse("0=" + name)
			if err != nil {
				return c, err
			}
			c.cheats = append(c.cheats, one)
		}
	}
	if o.hands == "" {
		return c, nil
	}
	people, err := hand.Load(o.hands)
	for i, p := range people {
		if (i%2 == 0) == o.tuning {
			c.people = append(c.people, p)
		}
	}
	if err == nil && len(c.people) == 0 {
		err = fmt.Errorf("%s has only one person, and so nobody to hold out: use -tuning", o.hands)
	}
	return c, err
}

// run reports on the matches that were finished, also after an interruption.
func (o *options) run(ctx context.Context) error {
	c, err := o.cast()
	if err != nil {
		return err
	}
	if o.matches > maxMatches {
		return fmt.Errorf("-matches is at most %d", maxMatches)
	}
	var play player = lineup.playQuickly
	if o.inLab {
		play = lineup.playInLab
	}
	lineups, outcomes, errs := make([]lineup, o.matches), make([][]outcome, o.matches), make([]error, o.matches)
	var group sync.WaitGroup
	turns := make(chan struct{}, max(o.workers, 1))
	for i := range o.matches {
		if turns <- struct{}{}; ctx.Err() != nil {
			errs[i] = ctx.Err()
			break
		}
		group.Go(func() {
			lineups[i] = c.lineup(o.first + i)
			outcomes[i], errs[i] = play(lineups[i], ctx, matchTicks)
			fmt.Fprintf(os.Stderr, "match %d of %d\n", i+1, o.matches)
			<-turns
		})
	}
	group.Wait()

	var counts tally
	for i := range o.matches {
		if errs[i] != nil {
			err = fmt.Errorf("seed %d: %w", o.first+i, errs[i])
			break
		}
		counts.add(lineups[i], outcomes[i])
	}
	if counts.print(os.Stdout); o.listing {
		slices.Sort(counts.errors)
		fmt.Println(strings.Join(counts.errors, "\n"))
	}
	for _, miss := range counts.misses() {
		err = errors.Join(err, errors.New("out of bounds: "+miss))
	}
	return err
}
