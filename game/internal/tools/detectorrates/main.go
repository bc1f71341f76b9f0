// Command rates measures the cheat detectors. It records five-minute lab matches
// of networked bots, half of them cheating, reviews each recording as a moderator
// would, and counts who is flagged. It exits 1 if a target is missed.
//
//	go run ./game/internal/tools/detectorrates
//
// Recordings are kept, so a second run only reviews them. Empty the folder after
// changing the rules, the bots or the cheats.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/detect/track"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/rules"
)

const matchTicks = 300 * rules.Second

func main() {
	first := flag.Uint64("first", 3000, "the first seed; the detectors were tuned on seeds below 3000")
	matches := flag.Uint("matches", 36, "how many matches, of six honest clients and six cheaters each")
	folder := flag.String("recordings", filepath.Join("bin", "rates"), "the folder for the recordings")
	workers := flag.Int("workers", runtime.NumCPU(), "how many matches at once")
	figures := flag.Bool("figures", false, "also print each client's figures, for tuning")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	reviews, errs := make([][]detect.Player, *matches), make([]error, *matches)
	var group sync.WaitGroup
	turns := make(chan struct{}, max(*workers, 1))
	for i := range reviews {
		turns <- struct{}{}
		group.Go(func() {
			reviews[i], errs[i] = lineupOf(*first+uint64(i)).review(ctx, *folder, matchTicks)
			fmt.Fprintf(os.Stderr, "match %d of %d\n", i+1, len(reviews))
			<-turns
		})
	}
	group.Wait()
	stop()

	counts := tally{}
	for i, players := range reviews {
		l := lineupOf(*first + uint64(i))
		if errs[i] != nil {
			fmt.Fprintf(os.Stderr, "seed %d: %v\n", l.seed, errs[i])
			os.Exit(1)
		}
		for _, p := range players {
			e := l.entrants[p.ID]
			if counts.add(l, e, e.caught(&p)); *figures {
				printFigures(l, e, &p)
			}
		}
	}
	counts.print(os.Stdout)
	if misses := counts.misses(); len(misses) > 0 {
		for _, miss := range misses {
			fmt.Println("missed:", miss)
		}
		os.Exit(1)
	}
}

// review records the match unless the folder has it, and runs the detectors on the file.
func (l lineup) review(ctx context.Context, folder string, ticks rules.Tick) ([]detect.Player, error) {
	path := filepath.Join(folder, fmt.Sprintf("%d%s", l.seed, recording.Extension))
	if !userfiles.Exists(path) {
		if err := userfiles.Replace(path, 0o644, func(w io.Writer) error { return l.record(ctx, w, ticks) }); err != nil {
			return nil, err
		}
	}
	file, err := recording.OpenChecked(path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	players, err := track.Review(ctx, file)
	if err == nil && len(players) != len(l.entrants) {
		err = fmt.Errorf("%s has %d players, not %d", path, len(players), len(l.entrants))
	}
	return players, err
}

func printFigures(l lineup, e entrant, p *detect.Player) {
	for _, check := range p.Checks {
		for _, f := range check.Figures {
			fmt.Printf("%d\t%d\t%s\t%s\t%s\t%s\t%s\t%.3f\t%.3f\t%.3f\t%d\n", l.seed, p.ID, l.mapName, e.row(), e.skill, e.line, f.Name, f.Value, f.Least, f.Others, f.Samples)
		}
	}
}
