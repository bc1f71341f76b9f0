package capture

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/lab"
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

// Lab changes a lab's configuration, so that it records its server's match and
// a track for each client. Call it after setting config.Server and config.Client.
func Lab(w *recording.Writer, config *lab.Config) {
	truth := &track{writer: w}
	configureServer, configureClient := config.Server, config.Client
	config.Server = func(c *server.Config) {
		if configureServer != nil {
			configureServer(c)
		}
		c.Observers = append(c.Observers, truth.serverObserver())
	}
	config.Client = func(index int, c *client.Config) {
		if configureClient != nil {
			configureClient(index, c)
		}
		if index < recording.MaxClients {
			c.Observers = append(c.Observers, (&predictions{track: truth, number: index}).observer())
		}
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
