// Package casebooktest makes recordings that open cases, for the tests of the casebook and its pages.
package casebooktest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// What the players of a Match write is harmless only if it stays text.
const (
	Name   = `<b>'); --`
	Reason = `<script>alert("aim")</script>`
)

// Suspect is the key of player 0, who is called Name, in every Match.
var Suspect = secure.IdentityFromSeed([32]byte{1})

// Match plays a short match of three, in which player 1 reports player 0 twice, and player 2 does so once.
func Match(seed uint64) *capturetest.Take {
	const apart = 11 * rules.Second // the server takes no more from one player
	config := lab.Config{Seed: seed, Clients: 3, Ticks: apart + 3*rules.Second, Identities: map[int]secure.Identity{0: Suspect}}
	config.Client = func(index int, c *client.Config) {
		if index == 0 {
			c.Name = Name
		}
	}
	return capturetest.Play(config, func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
		switch tick {
		case rules.Second:
			l.Client(1).Accuse(0, "aimbot")
			l.Client(2).Accuse(0, "sees through walls")
		case rules.Second + apart:
			l.Client(1).Accuse(0, Reason)
		}
	})
}

// First is the Match of seed 1, played once.
var First = sync.OnceValue(func() *capturetest.Take { return Match(1) })

// Write puts a file into a folder.
func Write(tb testing.TB, folder, name string, data []byte) {
	tb.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
		tb.Fatal(err)
	}
}
