package protocol

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/netproto/secure"
)

// Release counts the game's releases, so that of two peers that can't play together each knows which is the older.
const Release = 2

// FirstVersion is Version as it was in release 1.
const FirstVersion = "hypersomnia 0bf1e442818c7a6c ruleset 1"

// TellFirstRelease has a server's host tell players of release 1 to update. Later releases ask for the server's
// status and see for themselves, but that one shows nothing beyond the text of a Refusal.
func TellFirstRelease(host *secure.Host) { host.TurnAway(FirstVersion, firstReleaseRefusal()) }

func firstReleaseRefusal() []byte {
	packet, _ := wire.AppendPacket(nil, &wire.Refusal{ // a test holds it to that release's encoding
		Cause: wire.CauseKicked, Text: "This server runs a newer release of Hypersomnia. Update your game to join it.",
	})
	return packet
}
