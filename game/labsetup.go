package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/reproduce"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// LoadScenario returns the options of a scenario file, with its timeline and expectations. They may be changed afterwards.
func LoadScenario(path string) (LabOptions, error) {
	s, err := scenario.Load(path)
	if err != nil {
		return LabOptions{}, err
	}
	return LabOptions{
		Clients: s.Clients, Bots: s.Bots, Map: s.Map, Mode: s.Mode, Skill: s.Skill, Transport: s.Transport,
		Seed: s.Seed, Duration: s.Duration, SyncState: s.SyncState, loaded: s,
	}, nil
}

// Check finds the mistakes in the links' settings, the frame rate and the budgets, and lists the maps and traces that a run reads. It reads none.
func (o LabOptions) Check() (inputs []string, err error) {
	s, err := o.scenario(&linkspec.Files{Dry: true})
	if err != nil {
		return nil, err
	}
	return append(s.Traces(), s.Map), hand.CheckFPS(o.FPS)
}

// scenario lays the options over the file's, if there is one.
func (o *LabOptions) scenario(files *linkspec.Files) (*scenario.Scenario, error) {
	s := new(scenario.Scenario)
	if o.loaded != nil {
		*s = *o.loaded
	}
	s.Clients, s.Bots, s.Map, s.Mode, s.Skill, s.Transport = o.Clients, o.Bots, o.Map, o.Mode, o.Skill, cmp.Or(o.Transport, string(lab.ENet))
	s.Seed, s.Duration, s.SyncState = o.Seed, o.Duration, o.SyncState
	shared, err := files.Parse(o.Link.Settings)
	if err != nil {
		return nil, err
	}
	s.Link, s.Events, s.Expect = s.Link.Then(shared), slices.Clone(s.Events), slices.Clone(s.Expect)
	for _, index := range slices.Sorted(maps.Keys(o.Links)) {
		own, err := files.Parse(o.Links[index].Settings)
		if err != nil {
			return nil, fmt.Errorf("the link of client %d: %w", index, err)
		}
		if !own.IsZero() {
			s.Events = append(s.Events, lab.Event{Client: index, Link: own})
		}
	}
	for _, text := range o.Budgets {
		budget, err := lab.ParseBudget(text)
		if err != nil {
			return nil, err
		}
		s.Expect = append(s.Expect, budget)
	}
	return s, nil
}

// labSetup is a lab that is ready to start.
type labSetup struct {
	config   lab.Config
	scenario *scenario.Scenario
}

func (o *LabOptions) load(ctx context.Context) (labSetup, error) {
	return await(ctx, "loading the map", func() (labSetup, error) { return o.setUp(ctx, new(linkspec.Files)) })
}

func (o *LabOptions) setUp(ctx context.Context, files *linkspec.Files) (labSetup, error) {
	s, err := o.scenario(files)
	if err != nil {
		return labSetup{}, err
	}
	c, err := s.Config()
	if err != nil {
		return labSetup{}, err
	}
	c.Path, c.Paths, c.Cheats = s.Link.Apply(o.Link.path()), map[int]link.Path{}, map[int]cheat.Cheat{}
	c.FaultAt, c.Explain, c.Log = rules.Tick(o.FaultAt), true, o.Log
	if c.FPS = o.FPS; o.Hands != "" {
		if c.People, err = hand.Load(o.Hands); err != nil {
			return labSetup{}, err
		}
	}
	for index, how := range o.Cheats {
		c.Cheats[index] = how.cheat
	}
	for index, own := range o.Links {
		c.Paths[index] = s.Link.Apply(own.path())
	}
	switch {
	case o.Reproduce:
		err = o.reproduce(ctx, &c)
		c.Path, c.Paths = s.Link.Apply(c.Path), nil
	case o.From.File != "":
		if c.Match, c.World, err = o.From.load(ctx); err == nil && o.Bots == 0 {
			c.Bots = min(c.World.Bots(), rules.MaxPlayers-o.Clients)
		}
	default:
		c.Match, err = s.Match()
	}
	return labSetup{c, s}, err
}

func (o *LabOptions) reproduce(ctx context.Context, c *lab.Config) error {
	if o.From.File == "" {
		return errors.New("there is no recording to reproduce")
	}
	file, err := Recording{File: o.From.File}.open(ctx, recording.Open)
	if err != nil {
		return err
	}
	defer file.Close()
	return reproduce.Configure(ctx, c, file, o.Track, o.From.At)
}

func (l LabLink) path() link.Path {
	return link.Both(link.Conditions{Delay: l.RoundTrip / 2, Jitter: l.Jitter, Loss: l.Loss, Duplicate: l.Duplicate})
}

// String describes the run in a line.
func (s labSetup) String() string {
	c := &s.config
	words := []string{
		s.scenario.About, fmt.Sprintf("%s on %s", c.Match.Setup.Mode, c.Match.Setup.Map.Name),
		fmt.Sprintf("%d clients and %d bots", c.Clients, c.Bots), fmt.Sprintf("%v on %s", lab.Duration(c.Ticks), c.Transport), fmt.Sprint("seed ", c.Seed),
	}
	if !s.scenario.Link.IsZero() {
		words = append(words, "link "+s.scenario.Link.String())
	}
	for _, e := range c.Events {
		if e.At == 0 && e.For == 0 && e.Client != lab.Everybody && !e.Link.IsZero() {
			words = append(words, fmt.Sprintf("client %d: %v", e.Client, e.Link))
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " · ")
}

// savable returns the run's scenario, or nil if the options have something that a scenario can't hold.
func (o *LabOptions) savable(setup labSetup) *scenario.Scenario {
	if o.From.File != "" || len(o.Cheats) > 0 || o.FaultAt != 0 || o.Hands != "" || o.FPS != 0 {
		return nil
	}
	s := *setup.scenario
	// Links that are given as numbers, and not in words, become words.
	if own, err := linkspec.Parse(linkspec.Between(link.Path{}, o.Link.path())); err == nil {
		s.Link = own.Then(s.Link)
	}
	for _, index := range slices.Sorted(maps.Keys(o.Links)) {
		if own, err := linkspec.Parse(linkspec.Between(setup.config.Path, setup.config.Paths[index])); err == nil && !own.IsZero() {
			s.Events = append([]lab.Event{{Client: index, Link: own}}, s.Events...)
		}
	}
	return &s
}
