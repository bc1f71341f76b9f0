package sweep

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/run/lab"
)

// maxRuns bounds a sweep, whose figures are held in memory.
const maxRuns = 10_000

// Axis is a setting and the values that it takes.
type Axis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// Plan is what to run. Seeds count up from FirstSeed.
type Plan struct {
	Axes      []Axis
	FirstSeed uint64
	Seeds     int
}

// NewPlan reads axes such as rtt=0ms,100ms.
func NewPlan(texts []string, firstSeed uint64, seeds int) (Plan, error) {
	p, runs := Plan{Axes: []Axis{}, FirstSeed: firstSeed, Seeds: seeds}, min(seeds, maxRuns+1)
	for _, text := range texts {
		key, values, _ := strings.Cut(text, "=")
		a := Axis{Key: strings.ToLower(strings.TrimSpace(key))}
		for value := range strings.SplitSeq(values, ",") {
			if value = strings.TrimSpace(value); value != "" && !slices.Contains(a.Values, value) {
				a.Values = append(a.Values, value)
			}
		}
		switch {
		case len(a.Values) == 0:
			return p, fmt.Errorf("%.40q is not a setting with values, such as rtt=0ms,100ms", text)
		case slices.ContainsFunc(p.Axes, func(other Axis) bool { return other.Key == a.Key }):
			return p, fmt.Errorf("%s is varied twice", a.Key)
		}
		p.Axes, runs = append(p.Axes, a), min(runs*len(a.Values), maxRuns+1)
	}
	if seeds < 1 || runs > maxRuns {
		return p, fmt.Errorf("a sweep takes one seed or more, and at most %d runs", maxRuns)
	}
	return p, nil
}

// Points lists every combination, with a value for each axis. The first axis changes slowest.
func (p *Plan) Points() [][]string {
	points := [][]string{{}}
	for _, a := range p.Axes {
		var longer [][]string
		for _, point := range points {
			for _, value := range a.Values {
				longer = append(longer, append(slices.Clip(point), value))
			}
		}
		points = longer
	}
	return points
}

// Run is the outcome of one point and seed.
type Run struct {
	Values []string `json:"values"`
	Seed   uint64   `json:"seed"`
	// Clients has each one's figures, by the keys of the client report.
	Clients  []map[string]float64 `json:"clients"`
	Summary  string               `json:"summary"`
	Problems []string             `json:"problems"`
}

// Play runs the plan. It stops at the first run that can't be set up, and not at one that has problems.
func Play(ctx context.Context, p Plan, configure func(values []string, seed uint64) (lab.Config, error)) (*Result, error) {
	r := &Result{Axes: p.Axes, Seeds: p.Seeds}
	for _, values := range p.Points() {
		for i := range p.Seeds {
			r.Runs = append(r.Runs, Run{Values: values, Seed: p.FirstSeed + uint64(i)})
		}
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	quiet := progress.With(ctx, func(string, int64, int64) {})
	var taken, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(r.Runs)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				progress.Report(ctx, "sweeping", done.Load(), int64(len(r.Runs)))
				run := &r.Runs[i]
				config, err := configure(run.Values, run.Seed)
				if err == nil {
					err = run.play(quiet, config)
				}
				if done.Add(1); err != nil {
					fail(fmt.Errorf("%s: %w", r.name(run), err))
				}
			}
		})
	}
	workers.Wait()
	return r, context.Cause(ctx)
}

func (r *Run) play(ctx context.Context, config lab.Config) error {
	if config.Ticks == 0 {
		return errors.New("a sweep needs a duration")
	}
	l, err := lab.New(config)
	if err != nil {
		return err
	}
	defer l.Close()
	l.Run(ctx)
	report, keys := l.Report(), lab.FigureKeys()
	r.Summary, r.Problems = report.Summary, report.Problems
	for i := range report.Clients {
		figures := make(map[string]float64, len(keys))
		for _, key := range keys {
			figures[key] = report.Clients[i].Figure(key)
		}
		r.Clients = append(r.Clients, figures)
	}
	return nil
}
