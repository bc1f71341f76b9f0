package capture

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// predictions records a client track, beside a match track.
type predictions struct {
	*track
	number     int
	client     *recording.ClientWriter
	me         rules.PlayerID
	correction fixed.Metres // since the last step
}

// Client returns an observer that records a player's matches: each as the
// client confirmed it, with every signature, and what the client predicted.
func Client(w *recording.Writer) client.Observer {
	p := &predictions{track: &track{writer: w}}
	o := p.observer()
	o.Began = func(m *match.Match, me rules.PlayerID, confirmed *rules.World) {
		p.begin(m, confirmed)
		p.seat(m, me, confirmed)
	}
	o.Applied, o.Ended, o.Sealed, o.Endorsed, o.Said = p.turn, p.end, p.seal, p.endorse, p.say
	o.Repaired = func(confirmed *rules.World) { p.match.Replace(confirmed) }
	o.Accused = func(accused rules.PlayerID, reason string) { p.report(p.me, accused, reason) }
	return o
}

// Together returns observers for a server and its clients in one process. They record
// the server's match once, and what each client predicted. Clients count from 0.
func Together(w *recording.Writer) (server.Observer, func(index int) client.Observer) {
	truth := &track{writer: w}
	return truth.serverObserver(), func(index int) client.Observer {
		if index >= recording.MaxClients {
			return client.Observer{}
		}
		return (&predictions{track: truth, number: index}).observer()
	}
}

func (p *predictions) observer() client.Observer {
	return client.Observer{
		Began: p.seat, Predicted: p.predict,
		Rebased:   func(confirmed *rules.World) { p.client.RestOn(confirmed) },
		Corrected: func(c *client.Correction) { p.correction = max(p.correction, c.Size) },
	}
}

func (p *predictions) seat(_ *match.Match, me rules.PlayerID, confirmed *rules.World) {
	p.me, p.client = me, p.match.Client(p.number)
	p.client.RestOn(confirmed)
}

func (p *predictions) predict(made *client.Prediction) {
	basis := made.Confirmed
	if made.Stale {
		basis = nil
	}
	p.client.Step(recording.Step{
		Player: made.Me, Tick: made.Tick, Input: made.Input, Correction: p.correction, Hash: uint32(made.World.Hash()),
		Confirmed: made.Confirmed.Tick(), Basis: made.Basis, Predicted: made.World.Tick(),
	}, basis)
	p.correction = 0
}
