package game

import (
	"context"
	"fmt"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/netproto/secure"
)

// statusAnswer is a server's status as one caller sees it.
type statusAnswer struct {
	discovery.Status
	PingMS int64 `json:"ping_ms"`
	// PingEstimated is set for an invite, whose ping is taken by way of its list.
	PingEstimated bool `json:"ping_estimated,omitzero"`
	// Update, unless empty, says which side has to update before the two can play together.
	Update string `json:"update,omitempty"`
}

func (a statusAnswer) String() string {
	text := fmt.Sprintf("%s: %s on %s, %d of %d people, %d bots, %d ms", a.Name, a.Mode, a.Map, a.People, a.MaxPlayers, a.Bots, a.PingMS)
	if a.Password {
		text += ", locked"
	}
	if a.Fingerprint != (secure.Fingerprint{}) {
		text += "\nfingerprint " + a.Fingerprint.String()
	}
	if a.Update != "" {
		text += "\nYou can't join: " + a.Update + "."
	}
	return text
}

// Status asks a server of any release what it is playing. That needs no rights, and takes no slot.
// For an invite it asks the list, since the server may be behind a NAT.
func Status(ctx context.Context, d Destination) (*Report, error) {
	options, err := d.options(nil)
	if err != nil {
		return nil, err
	}
	ask, invited := dial.Status, lists.IsInvite(d.Address)
	if invited {
		ask = dial.StatusOnList
	}
	status, roundTrip, err := ask(ctx, d.Address)
	if err != nil {
		return nil, err
	}
	report := &Report{body: statusAnswer{status, roundTrip.Milliseconds(), invited, status.Mismatch()}}
	if d.Trust != "" && status.Fingerprint != options.Trust {
		report.failure = fmt.Errorf("the server at %s did not prove fingerprint %s", d.Address, options.Trust)
	}
	return report, nil
}
