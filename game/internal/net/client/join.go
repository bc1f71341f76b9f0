package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

func (c *Client) greet() {
	remote, _ := c.host.Remote(c.peer)
	var err error
	if c.tally.seatings > 0 && remote.Key != c.serverKey {
		err = errors.New("another server now answers at that address")
	} else if c.config.Trust != nil {
		err = c.config.Trust(remote.Key)
	}
	if err != nil {
		c.end(link.Left, err)
		return
	}
	c.connected, c.serverKey, c.roundTrip = true, remote.Key, 0
	if c.visit == [8]byte{} {
		c.visit = [8]byte(remote.Binding[:])
	}
	hello := wire.Hello{Visit: c.visit, Name: sanitize.Clean(c.config.Name), Party: c.config.Party, Physics: physics.Build()}
	if c.config.Password != "" {
		hello.HasProof, hello.Proof = true, secure.NewPassword(c.config.Password, remote.Key).Prove(remote.Binding)
	}
	c.ask(&hello)
}

// ask sends a request whose answer measures the round trip.
func (c *Client) ask(m wire.Message) {
	c.askedAt = c.now
	c.send(link.Reliable, m)
	c.host.Flush()
}

// answered keeps the quickest answer, since a slower one may have been sent twice.
func (c *Client) answered() {
	if took := c.now.Sub(c.askedAt); c.roundTrip == 0 || took < c.roundTrip {
		c.roundTrip = max(took, 1)
	}
}

func (c *Client) takeWelcome(welcome *wire.Welcome) {
	c.answered()
	c.leaveSeat()
	c.welcome, c.download, c.witness = *welcome, nil, witness{}
	c.welcome.Tuning = slices.Clone(welcome.Tuning)
	c.mapName = sanitize.Line(welcome.MapName, arena.MaxNameBytes)
	if welcome.Physics != physics.Build() {
		c.log.Warn("the server has another build of the physics library: expect some desyncs, which are repaired")
	}
	if c.config.SkipSimulation {
		c.getReady()
	} else if file := c.findMap(); file != nil {
		c.loadMatch(file)
	} else if welcome.MapBytes == 0 || welcome.MapBytes > arena.MaxFileBytes {
		c.fail(fmt.Errorf("map %q has %d bytes, and the limit is %d", c.mapName, welcome.MapBytes, arena.MaxFileBytes))
	} else {
		c.status = Downloading
		c.send(link.Reliable, &wire.MapRequest{Match: welcome.Match})
	}
}

// findMap goes by hash alone, never by name: in the last match, the cache and the binary.
func (c *Client) findMap() []byte {
	wanted := func(file []byte) bool { return file != nil && sha256.Sum256(file) == c.welcome.MapHash }
	if c.match != nil && wanted(c.match.MapFile) {
		return c.match.MapFile
	}
	if c.config.LoadMap != nil {
		if file := c.config.LoadMap(c.welcome.MapHash); wanted(file) {
			return file
		}
	}
	for _, name := range arena.BuiltinNames() {
		if _, file, err := arena.Load(name); err == nil && wanted(file) {
			return file
		}
	}
	return nil
}

func (c *Client) takeMapPiece(data []byte) {
	c.download = append(c.download, data...)
	if len(c.download) < int(c.welcome.MapBytes) {
		return
	}
	file := c.download
	c.download = nil
	if c.loadMatch(file) && c.config.StoreMap != nil {
		if err := c.config.StoreMap(c.welcome.MapHash, file); err != nil {
			c.log.Warn("the map can't be cached", "error", err)
		}
	}
}

func (c *Client) loadMatch(mapFile []byte) bool {
	match, err := protocol.MatchOf(&c.welcome, mapFile)
	if err != nil {
		c.fail(err)
		return false
	}
	match.Server = c.serverKey
	c.match = match
	c.getReady()
	return true
}

func (c *Client) getReady() {
	c.status = Joining
	c.ask(&wire.Ready{Match: c.welcome.Match})
}
