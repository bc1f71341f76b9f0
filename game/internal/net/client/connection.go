package client

import (
	"errors"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

// connection is the link to the server. It knows nothing of matches.
type connection struct {
	config Config
	host   protocol.Host
	sender protocol.Sender

	peer      link.Peer // zero when there is none
	connected bool
	serverKey secure.PublicKey
	visit     [8]byte   // from the first connection's binding
	askedAt   time.Time // when the last request of the join was sent
	roundTrip time.Duration
}

func newConnection(host protocol.Host, config Config) connection {
	return connection{config: config, host: host, sender: protocol.Sender{Host: host}}
}

// greet checks the server's key, and says Hello. A player who is rejoining must find the same server.
func (c *connection) greet(now time.Time, rejoining bool) error {
	remote, _ := c.host.Remote(c.peer)
	if rejoining && remote.Key != c.serverKey {
		return errors.New("another server now answers at that address")
	}
	if c.config.Trust != nil {
		if err := c.config.Trust(remote.Key); err != nil {
			return err
		}
	}
	c.connected, c.serverKey, c.roundTrip = true, remote.Key, 0
	if c.visit == [8]byte{} {
		c.visit = [8]byte(remote.Binding[:])
	}
	hello := wire.Hello{Visit: c.visit, Name: sanitize.Clean(c.config.Name), Party: c.config.Party, Physics: physics.Build()}
	if c.config.Password != "" {
		hello.HasProof, hello.Proof = true, secure.NewPassword(c.config.Password, remote.Key).Prove(remote.Binding)
	}
	c.ask(now, &hello)
	return nil
}

// ask sends a request whose answer measures the round trip.
func (c *connection) ask(now time.Time, m wire.Message) {
	c.askedAt = now
	c.send(link.Reliable, m)
	c.host.Flush()
}

// answered keeps the quickest answer, since a slower one may have been sent twice.
func (c *connection) answered(now time.Time) {
	if took := now.Sub(c.askedAt); c.roundTrip == 0 || took < c.roundTrip {
		c.roundTrip = max(took, 1)
	}
}

// send drops a message when there is no connection; its end is reported as an event.
func (c *connection) send(channel link.Channel, m wire.Message) {
	if drop := c.config.Hooks.Drop; c.connected && (drop == nil || !drop(m)) {
		c.tap(Packet{Up: true, Message: m, Channel: channel})
		_ = c.sender.Send(c.peer, channel, m)
	}
}

func (c *connection) tap(p Packet) {
	if c.config.Hooks.Tap != nil {
		c.config.Hooks.Tap(p)
	}
}

func (c *connection) stats() link.Stats { return c.host.Stats(c.peer) }

func (c *connection) hangUp(reason link.Reason) {
	if c.peer != 0 {
		c.host.Disconnect(c.peer, reason)
		c.host.Flush()
	}
	c.peer, c.connected = 0, false
}
