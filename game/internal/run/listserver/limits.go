package listserver

import (
	"fmt"
	"hash/maphash"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/rtc"
)

// Limits that an operator can't change. docs/lists.md states them all.
const (
	// A server is dropped after missing three announcements.
	missedBeats = 3

	// What one address may do in a second. Datagrams count only once a cookie has proved the address.
	datagramsPerAddress = 200
	requestsPerAddress  = 50
	offersPerAddress    = 4
	// stunPerAddress and stunInAll bound the STUN and TURN requests, whose sender is not proved.
	stunPerAddress = 100
	stunInAll      = 2000

	maxOffers = 512
	// offersPerServer wait for its answer at once.
	offersPerServer = 16

	relayedPerAddress = 16
	relayedPerServer  = 64
	// A relayed player's bytes a second, both ways together, and the burst in which a map downloads.
	playerByteRate  = 256 << 10
	playerByteBurst = 8 << 20
)

// Limits are those that an operator chooses.
type Limits struct {
	Servers, ServersPerAddress int
	// Relayed is how many players are relayed at once. Zero turns the relay off.
	Relayed int
	// RelayMbit bounds the megabits a second that the relay forwards for all of them.
	RelayMbit int
}

// DefaultLimits suit a small rented machine.
func DefaultLimits() Limits {
	return Limits{Servers: 4000, ServersPerAddress: 64, Relayed: 200, RelayMbit: 100}
}

// Check returns the first limit that is out of its range, under its flag's name.
func (l Limits) Check() error {
	for _, limit := range []struct {
		name          string
		value, lo, hi int
	}{
		{"max-servers", l.Servers, 1, lists.MaxServers}, {"servers-per-address", l.ServersPerAddress, 1, lists.MaxServers},
		{"max-relayed", l.Relayed, 0, 10_000}, {"relay-mbit", l.RelayMbit, 1, 100_000},
	} {
		if limit.value < limit.lo || limit.value > limit.hi {
			return fmt.Errorf("%s: %d is not between %d and %d", limit.name, limit.value, limit.lo, limit.hi)
		}
	}
	return nil
}

// Ports is a range of UDP ports. The zero value leaves the choice to the system.
type Ports struct{ First, Last uint16 }

// ParsePorts reads FIRST-LAST, or nothing.
func ParsePorts(text string) (Ports, error) {
	if text == "" {
		return Ports{}, nil
	}
	from, to, _ := strings.Cut(text, "-")
	first, _ := strconv.ParseUint(strings.TrimSpace(from), 10, 32)
	last, _ := strconv.ParseUint(strings.TrimSpace(to), 10, 32)
	if first == 0 || first > last || last > 65535 {
		return Ports{}, fmt.Errorf("%.30q is not a range of ports, such as 27500-27699", text)
	}
	return Ports{uint16(first), uint16(last)}, nil
}

// meter counts what each address does in a second. Addresses share its fixed
// table by a secret hash, so that its memory doesn't grow with their number.
type meter struct {
	limit  uint16
	seed   maphash.Seed
	since  time.Time
	counts [1 << 14]uint16
}

func newMeter(limit uint16) *meter { return &meter{limit: limit, seed: maphash.MakeSeed()} }

func (m *meter) allow(addr netip.Addr, now time.Time) bool {
	if now.Sub(m.since) >= time.Second {
		m.since = now
		clear(m.counts[:])
	}
	count := &m.counts[maphash.Comparable(m.seed, rtc.Neighbourhood(addr))%uint64(len(m.counts))]
	if *count == m.limit {
		return false
	}
	*count++
	return true
}

// tally counts things by key, and holds no key whose count is zero.
type tally[K comparable] map[K]int

func (t tally[K]) add(key K, n int) {
	if t[key] += n; t[key] == 0 {
		delete(t, key)
	}
}
