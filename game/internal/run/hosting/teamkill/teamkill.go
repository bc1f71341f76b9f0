// Package teamkill counts how often each key has killed its own side lately. The
// count outlasts connections and matches, so rejoining clears nothing.
package teamkill

import (
	"maps"
	"slices"
	"time"

	"hypersomnia/netproto/secure"
)

const (
	// Memory is how long a team kill counts.
	Memory = 10 * time.Minute
	// oneBlow joins the victims of one grenade or one crash into one offence.
	oneBlow = time.Second
)

// Tally holds each key's offences, oldest first. The zero value is ready.
type Tally struct {
	offences map[secure.Fingerprint][]time.Time
}

// Add notes a team kill, and returns how many offences now count against the key. It
// returns 0 for a kill that belongs to the last offence.
func (t *Tally) Add(key secure.Fingerprint, now time.Time) int {
	if t.offences == nil {
		t.offences = map[secure.Fingerprint][]time.Time{}
	}
	forgotten := func(at time.Time) bool { return now.Sub(at) >= Memory }
	maps.DeleteFunc(t.offences, func(_ secure.Fingerprint, all []time.Time) bool { return forgotten(all[len(all)-1]) })
	all := t.offences[key]
	if len(all) > 0 && now.Sub(all[len(all)-1]) < oneBlow {
		return 0
	}
	t.offences[key] = append(slices.DeleteFunc(all, forgotten), now)
	return len(t.offences[key])
}
