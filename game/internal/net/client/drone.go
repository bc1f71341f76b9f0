package client

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// Drone is the Config.NewReplica of a cheap client for load tests. It loads no map and
// steps no world: its pilot gets a nil match and nil worlds, and its views have neither.
func Drone(c *Client) Replica { return drone{c} }

type drone struct{ client *Client }

func (d drone) receive(m wire.Message, _ link.Channel) bool {
	switch m.(type) {
	case *wire.Welcome:
		d.client.getReady()
	case *wire.Seat:
		d.client.startPlaying(nil)
	}
	return true
}

// confirm passes over every turn, even those that were lost.
func (d drone) confirm() {
	s := d.client.seat
	for s.Turns.Confirmed() < s.Turns.Newest() {
		s.Turns.Put(s.Turns.Confirmed() + 1)
		s.Turns.Next()
	}
	s.tally.ConfirmedTick = s.confirmedTick()
}

func (d drone) predict() {
	for s := d.client.seat; s.Owed() > 0; {
		s.act(nil, s.Turns.Confirmed())
	}
}

func (drone) fill(*View)                 {}
func (drone) awaitsSeal(rules.Tick) bool { return false }
func (drone) leave()                     {}
