package trial

import (
	"errors"
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
)

// Options say what match to try a map with.
type Options struct {
	Mode  rules.Mode
	Bots  int
	Skill bot.Skill
	Seed  uint64
	// Team is the maker's, and Start, if set, is where their first life begins.
	Team  arena.Team
	Start *fixed.Vec
}

// Lacks returns a kind of object that a mode needs and a map doesn't have.
func Lacks(m *arena.Map, mode rules.Mode) (kind arena.Kind, lacking bool) {
	for _, kind := range mode.Info().Needs {
		if !slices.ContainsFunc(m.Objects, func(o arena.Object) bool { return o.Kind == kind }) {
			return kind, true
		}
	}
	return 0, false
}

// begin returns a world in which some people, and then the bots, have joined and spawned. Its first round has begun, unless a team is empty.
func begin(m *arena.Map, o Options, people ...rules.Profile) (*rules.World, error) {
	tuning := rules.DefaultTuning()
	tuning.Round.WarmUp, tuning.Round.Results, tuning.Match.Results = 1, 2*rules.Second, 2*rules.Second
	setup, err := rules.NewSetup(m, o.Mode, o.Seed, tuning)
	if err != nil {
		return nil, err
	}
	w, team := rules.NewWorld(setup), max(o.Team, arena.Metropolis)
	var frame rules.Frame
	for id := range rules.PlayerID(len(people) + o.Bots) {
		profile := rules.Profile{Name: rules.NameOf(bot.Name(o.Seed, id))}
		if int(id) < len(people) {
			profile = people[id]
		}
		frame.Commands, team = append(frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: team, Profile: profile}), team.Opponent()
	}
	for range 4 {
		rules.Step(w, &frame)
		frame.Commands = nil
	}
	return w, nil
}

// Playtest returns a game on a map, which nothing may change any more, for a player to resume.
func Playtest(m *arena.Map, o Options, player rules.Profile) (*saved.Game, error) {
	file, err := arena.Encode(m)
	if err != nil {
		return nil, err
	}
	w, err := begin(m, o, player)
	if err != nil {
		return nil, err
	}
	if at := o.Start; at != nil {
		if !w.Player(0).Alive() {
			return nil, errors.New("the player has no body to move")
		}
		size := m.Size()
		if at.X < 0 || at.Y < 0 || at.X > size.X || at.Y > size.Y || !w.Setup.Scene.Free(*at, rules.PersonRadius) || m.Terrain.Sample(*at).Cliff {
			return nil, fmt.Errorf("there is no room to stand at (%.0f, %.0f)", at.X.Float(), at.Y.Float())
		}
		w.Bodies.Edit(w.Player(0).Body).Pos = *at
	}
	return &saved.Game{Match: &match.Match{Setup: w.Setup, MapFile: file}, World: w, Skill: o.Skill}, nil
}
