package capture

import (
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
)

// track records a match track from what a server or a client is told.
type track struct {
	writer   *recording.Writer
	match    *recording.MatchWriter // nil until a match begins
	arrivals []recording.Arrival    // of the second that the next turn ends
}

// Server returns an observer that records every match of a server.
func Server(w *recording.Writer) server.Observer { return (&track{writer: w}).serverObserver() }

func (t *track) serverObserver() server.Observer {
	return server.Observer{
		Began: t.begin, Applied: t.turn, Arrived: t.arrive, Ended: t.end,
		Sealed: t.seal, Endorsed: t.endorse, Reported: t.report, Said: t.say,
	}
}

func (t *track) begin(m *match.Match, world *rules.World) { t.match = t.writer.BeginMatch(m, world) }

func (t *track) turn(turn *match.Turn, world *rules.World, events []rules.Event) {
	if t.arrivals != nil {
		t.match.Arrivals(turn.Tick, t.arrivals)
		t.arrivals = nil
	}
	t.match.Turn(turn, world, events)
}

func (t *track) end() { t.match.End() }

func (t *track) seal(opened rules.Tick, seal seal.Seal) { t.match.Seal(opened, seal) }

func (t *track) endorse(opened rules.Tick, endorsements []seal.Endorsement) {
	t.match.Endorse(opened, endorsements)
}

func (t *track) arrive(bySlot *[rules.MaxPlayers]server.Arrival) {
	for id, a := range bySlot {
		if a != (server.Arrival{}) {
			t.arrivals = append(t.arrivals, recording.Arrival{
				Player: rules.PlayerID(id), Packets: uint32(a.Packets), LeastEarly: int32(a.LeastSpare), MostEarly: int32(a.MostSpare),
			})
		}
	}
}

func (t *track) report(by, accused rules.PlayerID, reason string) {
	if t.match != nil {
		t.match.Note(recording.Note{Kind: recording.Report, Player: by, Target: accused, Text: reason})
	}
}

func (t *track) say(line *wire.Chat) {
	note := recording.Note{Kind: recording.Chat, Player: rules.Nobody, Target: rules.Nobody, Text: line.Text}
	if line.FromPlayer {
		note.Player, note.Name, note.Team, note.TeamOnly = rules.PlayerID(line.Player), line.Name, arena.Team(line.Team), line.TeamOnly
	}
	if t.match != nil {
		t.match.Note(note)
	}
}
