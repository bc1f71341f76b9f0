package reproduce

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// longest bounds what is held in memory.
const longest = 4 * 3600 * rules.Second

// session is one player's stretch of one match. Its turns begin at the tick after start.
type session struct {
	me    rules.PlayerID
	start rules.Tick
	turns []turn
	steps []recording.Step
}

type turn struct {
	inputs   []rules.Input // up to the last that is not neutral
	commands []rules.Command
	late     bool // the player's input was substituted
}

// Configure makes a lab reproduce a client track, from a tick to the end of that match, or
// for Config.Ticks if that is less. Without a tick, it takes the match that the client played longest.
// It sets the match, the players, the length and the link.
func Configure(ctx context.Context, c *lab.Config, file *recording.File, track int, at *uint32) error {
	m, s, err := choose(file, track, at)
	if err != nil {
		return err
	}
	end := min(s.steps[len(s.steps)-1].Confirmed, m.Last, s.start+longest)
	if c.Ticks != 0 {
		end = min(end, s.start+min(c.Ticks, longest))
	}
	if err := s.readTurns(ctx, m, end); err != nil {
		return err
	}
	if len(s.turns) < int(rules.Second) {
		return fmt.Errorf("client %d played for less than a second from tick %d", track, m.At(s.start))
	}
	if c.Match, c.World, err = replay.StateAt(file, m.At(s.start)); err != nil {
		return err
	}
	if c.World.Tick() != s.start || c.World.Player(s.me).Status == rules.Absent {
		return fmt.Errorf("client %d was not in the match at tick %d", track, m.At(s.start))
	}
	c.Match.ID = [16]byte{}
	var roundTrip float64
	if c.Path, c.Hold, roundTrip, err = s.link(); err != nil {
		return err
	}
	c.Clients, c.Bots, c.Ticks, c.Scripts = 1, 0, c.Hold+rules.Tick(len(s.turns)), map[int]lab.Script{0: s.script()}
	c.Recorded = s.trouble()
	c.Recorded.FromTick, c.Recorded.RoundTripMS = uint32(m.At(s.start)), int(roundTrip*1000/float64(rules.Second))

	key, recordedKey := c.ClientIdentity(0).Public(), c.World.Profile(s.me).Key
	c.World.Rekey(s.me, key)
	c.Server = func(config *server.Config) {
		config.Seats = append(make([]secure.PublicKey, s.me), key)
		config.Rewrite = s.rewriter(recordedKey, key)
	}
	return nil
}

func choose(file *recording.File, track int, at *uint32) (chosen *recording.MatchTrack, s *session, err error) {
	if file.Clients == 0 {
		return nil, nil, errors.New("the recording shows no link, since it has no client track: use the player's own recording")
	}
	var from rules.Tick
	if at != nil {
		chosen, from = file.Locate(recording.Tick(*at))
	} else {
		for _, m := range file.Matches {
			if chosen == nil || len(m.StepRuns(track)) > len(chosen.StepRuns(track)) {
				chosen = m
			}
		}
	}
	s = new(session)
	if chosen != nil {
		for _, first := range chosen.StepRuns(track) {
			run, err := chosen.Steps(track, first)
			if err != nil {
				return nil, nil, err
			}
			s.steps = append(s.steps, slices.DeleteFunc(run, func(step recording.Step) bool { return step.Tick <= from || step.Tick > from+2*longest })...)
		}
	}
	if len(s.steps) == 0 || track < 0 || track >= file.Clients {
		return nil, nil, fmt.Errorf("client %d was not playing there: the recording has %d client tracks, and runs from tick %d to %d", track, file.Clients, file.First, file.Last)
	}
	s.me, s.start = s.steps[0].Player, max(from, s.steps[0].Confirmed, chosen.First)
	return chosen, s, nil
}

// readTurns stops at a gap.
func (s *session) readTurns(ctx context.Context, m *recording.MatchTrack, end rules.Tick) (err error) {
	var turns []recording.Turn
	for _, segment := range m.Segments {
		if segment.Last <= s.start || segment.First >= end {
			continue
		}
		if turns, err = segment.Turns(turns[:0]); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		for i := range turns {
			if t := &turns[i]; t.Tick == s.end()+1 && t.Tick <= end {
				inputs := t.Frame.Inputs[:]
				for len(inputs) > 0 && inputs[len(inputs)-1] == (rules.Input{}) {
					inputs = inputs[:len(inputs)-1]
				}
				s.turns = append(s.turns, turn{slices.Clone(inputs), slices.Clone(t.Frame.Commands), t.Substituted[s.me]})
			}
		}
	}
	return nil
}

func (s *session) end() rules.Tick { return s.start + rules.Tick(len(s.turns)) }

func (s *session) script() (moves lab.Script) {
	moves = lab.Script{{}}
	for _, step := range s.steps {
		if step.Tick > s.start && step.Input != moves[len(moves)-1].Input {
			moves = append(moves, lab.Move{At: step.Tick - s.start, Input: step.Input})
		}
	}
	return moves
}

// rewriter gives the server the recorded turns. The live client takes over its slot with its first input.
func (s *session) rewriter(recordedKey, key secure.PublicKey) func(*match.Turn) {
	heard := false
	return func(t *match.Turn) {
		own, recorded := t.Control(s.me), turn{}
		if t.Tick > s.start && t.Tick <= s.end() {
			recorded = s.turns[t.Tick-s.start-1]
		}
		*t = match.Turn{Tick: t.Tick, Frame: rules.Frame{Commands: append(t.Frame.Commands[:0], recorded.commands...)}}
		copy(t.Frame.Inputs[:], recorded.inputs)
		for i := range t.Frame.Commands {
			if profile := &t.Frame.Commands[i].Profile; profile.Key == recordedKey {
				profile.Key = key
			}
		}
		if heard = heard || !own.Substituted; !heard {
			own.Input = t.Frame.Inputs[s.me]
		}
		t.SetControl(s.me, own)
	}
}

// trouble counts as the client's report would have.
func (s *session) trouble() *lab.Recorded {
	r, heard := &lab.Recorded{Silences: []lab.Spell{}}, false
	last := s.steps[0]
	for _, step := range s.steps {
		if step.Tick > s.start && step.Tick <= s.end() {
			late := s.turns[step.Tick-s.start-1].late
			if heard = heard || !late; heard && late {
				r.LateInputs++
			}
		}
		if step.Confirmed == last.Confirmed {
			continue
		}
		if waited := step.Tick - last.Tick; heard && waited >= guess.NotableSilence && last.Confirmed > s.start && last.Confirmed < s.end() {
			r.Silences = append(r.Silences, lab.Spell{Tick: last.Confirmed - s.start, Ticks: waited - 1})
		}
		last = step
	}
	return r
}
