package trial

import (
	"context"
	"errors"
	"fmt"
	"image"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// MaxCells is the most cells along a side of the map.
	MaxCells = 512
	// MaxDeaths is the most deaths whose places are kept. All are counted.
	MaxDeaths = 2000
)

// Traffic is where people went and died in some play, and who won. Its arrays are by team, with NoTeam for a draw,
// and for everybody where each plays alone.
type Traffic struct {
	// Cells is the size of the grid, and Cell the side of a cell.
	Cells image.Point
	Cell  fixed.Metres
	// Visits counts, row by row, how often somebody came into a cell. So standing still leaves no mark.
	Visits [][3]uint32
	Deaths []Death
	// Lost counts the deaths, and Wins the rounds.
	Lost, Wins [3]int
	Ticks      int

	last [rules.MaxPlayers]int // each player's cell
}

// Death is where somebody of a team fell.
type Death struct {
	Pos  fixed.Vec
	Team arena.Team
}

func newTraffic(m *arena.Map) *Traffic {
	size := image.Pt(m.Terrain.Width(), m.Terrain.Height())
	metres := (max(size.X, size.Y) + MaxCells - 1) / MaxCells
	t := &Traffic{Cells: size.Add(image.Pt(metres-1, metres-1)).Div(metres), Cell: fixed.Metres(metres) * fixed.Metre}
	t.Visits = make([][3]uint32, t.Cells.X*t.Cells.Y)
	return t
}

func (t *Traffic) observe(w *rules.World, events []rules.Event) {
	side := func(team arena.Team) arena.Team {
		if w.Setup.Mode.Info().Solo {
			return arena.NoTeam
		}
		return team
	}
	t.Ticks++
	for id, p := range w.Players() {
		if !p.Alive() {
			continue
		}
		pos, _ := w.Place(rules.PlayerID(id))
		x, y := min(max(int(pos.X/t.Cell), 0), t.Cells.X-1), min(max(int(pos.Y/t.Cell), 0), t.Cells.Y-1)
		if cell := y*t.Cells.X + x; cell != t.last[id] {
			t.last[id] = cell
			t.Visits[cell][side(p.Team)]++
		}
	}
	for _, e := range events {
		switch e.Kind {
		case rules.Kill:
			team := side(w.Player(e.Victim).Team)
			if t.Lost[team]++; len(t.Deaths) < MaxDeaths {
				t.Deaths = append(t.Deaths, Death{e.Pos, team})
			}
		case rules.RoundEnded:
			t.Wins[side(e.Team)]++
		default:
		}
	}
}

// RunBots lets bots play a map for some ticks, as fast as they can.
func RunBots(ctx context.Context, m *arena.Map, o Options, ticks rules.Tick) (*Traffic, error) {
	w, err := begin(m, o)
	if err != nil {
		return nil, err
	}
	t, atlas := newTraffic(m), bot.NewAtlas(w.Setup)
	var bots []*bot.Bot
	for id := range rules.PlayerID(o.Bots) {
		bots = append(bots, bot.New(atlas, id, o.Skill, o.Seed))
	}
	var frame rules.Frame
	for tick := range ticks {
		if progress.Report(ctx, "playing", int64(tick), int64(ticks)); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for i, b := range bots {
			frame.Inputs[i] = b.Input(w)
		}
		t.observe(w, rules.Step(w, &frame))
	}
	return t, nil
}

// ReadRecording returns the traffic of a recording's matches on a map. It goes by name and size, so that the map may have been edited since.
func ReadRecording(ctx context.Context, m *arena.Map, path string) (_ *Traffic, err error) {
	file, err := recording.Open(path, func(int64, int64) error { return ctx.Err() })
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	t, counts, other := newTraffic(m), false, errors.New("it holds no match")
	err = replay.Walk(ctx, file, replay.Visitor{
		Began: func(_ *recording.MatchTrack, played *match.Match, _ *rules.World) error {
			on := played.Setup.Map
			counts = on.Size() == m.Size() && (on.Name == m.Name || m.Name == "")
			other = fmt.Errorf("it was played on another map: %q, of %d × %d m", on.Name, on.Terrain.Width(), on.Terrain.Height())
			return nil
		},
		Stepped: func(_ *recording.Segment, _ *recording.Turn, w *rules.World, events []rules.Event) error {
			if counts {
				t.observe(w, events)
			}
			return nil
		},
	})
	if err == nil && t.Ticks == 0 {
		err = other
	}
	return t, err
}
