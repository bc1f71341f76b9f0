package client

import (
	"fmt"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// Replica is a client's copy of the match.
type Replica interface {
	// receive takes a Welcome or a Seat that the client has accepted, or a message about
	// the map, a state or a signature. It reports false for one that makes no sense.
	receive(m wire.Message, channel link.Channel) bool
	// confirm takes the turns that have come, and predict adds the inputs that are owed.
	confirm()
	predict()
	// fill completes a view.
	fill(v *View)
	// awaitsSeal reports whether the server has yet to sign the turns up to a tick.
	awaitsSeal(tick rules.Tick) bool
	leave()
}

// simulator is the Replica of a player: it loads the map, simulates the match, and signs what it saw.
type simulator struct {
	*shared
	client *Client
	maps   mapLoader
	states stateReceiver
	signer signer
	worlds *worlds // nil until the seat's first state
}

func newSimulator(c *Client) Replica {
	return &simulator{shared: c.shared, client: c, maps: mapLoader{shared: c.shared}, signer: signer{shared: c.shared}}
}

func (s *simulator) receive(message wire.Message, channel link.Channel) bool {
	c := s.client
	switch m := message.(type) {
	case *wire.Welcome:
		s.signer = signer{shared: s.shared}
		s.loaded(s.maps.begin())
	case *wire.MapPiece:
		if c.status == Downloading && m.Match == s.welcome.Match {
			s.loaded(s.maps.add(m.Data))
		}
	case *wire.Seat:
		s.states = newStateReceiver(s.shared, s.maps.match.Setup)
	case *wire.StatePiece:
		if c.seat != nil && m.Match == s.welcome.Match {
			return s.takePiece(m, channel != link.Unreliable)
		}
	case *wire.Seal:
		if m.Match == s.welcome.Match {
			ends := m.Final && c.status == Playing
			if ends {
				s.confirm() // the match's last turns came just before this, and no tick of the clock will confirm them
			}
			s.signer.takeSeal(m, ends)
		}
	case *wire.Endorsements:
		if m.Match == s.welcome.Match {
			s.signer.takeEndorsements(m)
		}
	}
	return true
}

func (s *simulator) loaded(ready bool, err error) {
	switch {
	case err != nil:
		s.client.fail(err)
	case ready:
		s.client.getReady()
	default:
		s.client.status = Downloading
	}
}

func (s *simulator) takePiece(piece *wire.StatePiece, reliable bool) bool {
	if !validPiece(piece) {
		return false
	}
	state, err := s.states.add(piece, reliable)
	switch {
	case state == nil || err != nil:
	case s.worlds != nil:
		s.states.offer(state)
	case state.Opens:
		err = s.open(state)
	}
	s.checkState(state, err)
	return true
}

// checkState gives up on a server whose only state is bad. A bad periodic one is just dropped.
func (s *simulator) checkState(state *arrivedState, err error) {
	if err == nil {
		return
	}
	if s.tally.Malformed++; state.reliable {
		s.client.fail(fmt.Errorf("the state of tick %d: %w", state.tick, err))
	}
}

// open starts to play from a seat's first state.
func (s *simulator) open(state *arrivedState) (err error) {
	seat := s.client.seat
	if s.worlds, err = newWorlds(seat, &s.states, state); err != nil {
		return err
	}
	s.signer.begin(seat, s.maps.match, s.worlds.confirmed, s.worlds.turns.Get(seat.Turns.Confirmed()))
	s.client.startPlaying(s.maps.match)
	for _, o := range s.config.Observers {
		if o.Began != nil {
			o.Began(s.maps.match, seat.me, s.worlds.confirmed)
		}
	}
	return nil
}

func (s *simulator) confirm() {
	// burst bounds the ticks that one frame confirms, when catching up after an outage.
	const burst = 48
	w := s.worlds
	for range burst {
		turn := w.confirmNext()
		if turn == nil {
			break
		}
		s.signer.add(turn, w.confirmed, uint32(s.tally.confirmedHash))
	}
	if state := s.states.take(w.confirmed.Tick()); state != nil {
		repaired, err := w.repair(&s.states, state)
		if repaired {
			s.signer.openAt(w.confirmed)
		}
		s.checkState(state, err)
	}
}

func (s *simulator) predict() {
	s.worlds.reconcile()
	s.worlds.advance()
	seat := s.client.seat
	seat.flow.spectating = s.worlds.confirmed.Player(seat.me).Status == rules.Spectating
}

func (s *simulator) fill(v *View) {
	if v.Status == Downloading {
		v.Progress = float64(len(s.maps.download)) / float64(s.welcome.MapBytes)
	}
	if w := s.worlds; w != nil {
		v.Match, v.Predicted, v.Confirmed, v.Basis = s.maps.match, w.predicted, w.confirmed, rules.Tick(w.predictor.Basis())
		w.events.look(w.predicted)
		v.Events = w.events.shown
		w.events.clear(w.confirmed.Tick()) // the view's slice stays as it is until the next step
	}
}

func (s *simulator) awaitsSeal(tick rules.Tick) bool { return s.signer.settled < tick }

func (s *simulator) leave() {
	began := s.worlds != nil
	s.worlds, s.states, s.signer.seat, s.maps.download = nil, stateReceiver{}, nil, nil
	for _, o := range s.config.Observers {
		if began && o.Ended != nil {
			o.Ended()
		}
	}
}
