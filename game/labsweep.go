package game

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/labreport"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/sweep"
	"hypersomnia/game/internal/sim/bot"
)

// SweepOptions describes many runs of the lab. Lab.Report is for the sweep's page, and nothing is recorded.
type SweepOptions struct {
	Lab LabOptions
	// Vary has settings with their values, such as "rtt=0ms,100ms". Every combination is run.
	Vary []string
	// Seeds is how many each is run with, counting up from Lab.Seed.
	Seeds int
	// CSV, unless empty, is a file for a row for each client of each run.
	CSV string
}

// Check is LabOptions.Check for every run.
func (o SweepOptions) Check() (inputs []string, err error) {
	plan, err := sweep.NewPlan(o.Vary, o.Lab.Seed, o.Seeds)
	if err != nil {
		return nil, err
	}
	for _, values := range plan.Points() {
		run, err := o.Lab.varied(plan.Axes, values)
		if err != nil {
			return nil, err
		}
		more, err := run.Check()
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, more...)
	}
	return slices.Compact(slices.Sorted(slices.Values(inputs))), nil
}

// Sweep runs labs on all cores. The report's Err is nil if that of each run would be.
func Sweep(ctx context.Context, o SweepOptions) (*Report, error) {
	plan, err := sweep.NewPlan(o.Vary, o.Lab.Seed, o.Seeds)
	if err != nil {
		return nil, err
	}
	var loading sync.Mutex
	var files linkspec.Files
	setUp := func(axes []sweep.Axis, values []string, seed uint64) (labSetup, error) {
		loading.Lock()
		defer loading.Unlock()
		run, err := o.Lab.varied(axes, values)
		if err != nil {
			return labSetup{}, err
		}
		run.Seed, run.Log = seed, nil
		return run.setUp(ctx, &files)
	}
	base, err := await(ctx, "loading the map", func() (labSetup, error) { return setUp(plan.Axes, plan.Points()[0], o.Lab.Seed) })
	if err != nil {
		return nil, err
	}
	result, err := sweep.Play(ctx, plan, func(values []string, seed uint64) (lab.Config, error) {
		s, err := setUp(plan.Axes, values, seed)
		s.config.Explain = false
		return s.config, err
	})
	if err != nil {
		return nil, err
	}
	return judged(result), errors.Join(
		writeIfNamed(o.CSV, result.WriteCSV),
		writeIfNamed(o.Lab.Report, func(w io.Writer) error { return labreport.WriteSweep(w, result, "The first run: "+base.String()) }),
	)
}

func writeIfNamed(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return userfiles.Replace(path, 0o644, write)
}

func (o LabOptions) varied(axes []sweep.Axis, values []string) (LabOptions, error) {
	o.Links = maps.Collect(maps.All(o.Links))
	for i, a := range axes {
		if err := o.set(a.Key, values[i]); err != nil {
			return o, fmt.Errorf("varying %s: %w", a.Key, err)
		}
	}
	if o.Clients < 1 || o.Bots < 0 || o.Bots > MaxPlayers-o.Clients {
		return o, fmt.Errorf("a run takes at least 1 client, and with its bots at most %d players", MaxPlayers)
	}
	return o, nil
}

// set takes a flag's name, or a link's setting that may start with a client, as in 0:rtt.
func (o *LabOptions) set(key, value string) (err error) {
	whose, setting, ofOne := strings.Cut(key, ":")
	switch key {
	case "clients":
		o.Clients, err = strconv.Atoi(value)
	case "bots":
		o.Bots, err = strconv.Atoi(value)
	case "duration":
		if o.Duration, err = time.ParseDuration(value); err == nil && o.Duration <= 0 {
			err = errors.New("a run needs a duration")
		}
	case "map":
		o.Map = value
	case "mode":
		o.Mode = value
		_, err = parseMode(value)
	case "skill":
		o.Skill = value
		_, err = bot.ParseSkill(value)
	case "transport":
		if o.Transport = value; value != string(lab.ENet) && value != string(lab.Virtual) {
			err = fmt.Errorf("%q is neither %s nor %s", value, lab.ENet, lab.Virtual)
		}
	case "seed":
		err = errors.New("a sweep counts seeds up by itself: say how many with --seeds")
	case "fps":
		o.FPS, err = strconv.Atoi(value)
	case "sync":
		if o.SyncState = value == "state"; !o.SyncState && value != "auto" {
			err = fmt.Errorf("%q is neither auto nor state", value)
		}
	case "preset": // it goes first, since it replaces what comes before it
		o.Link.Settings = value + "," + o.Link.Settings
	default:
		if !ofOne {
			o.Link.Settings += "," + key + "=" + value
			return nil
		}
		index, err := strconv.Atoi(whose)
		if err != nil || index < 0 || index >= o.Clients {
			return fmt.Errorf("there is no client %s among %d, counted from 0", whose, o.Clients)
		}
		own := o.Links[index]
		own.Settings += "," + setting + "=" + value
		o.Links[index] = own
	}
	return err
}
