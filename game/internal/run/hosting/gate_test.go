package hosting

import (
	"net/netip"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/netproto/secure"
)

func testGate(t *testing.T, change func(*hostconfig.Config)) *gate {
	config := hostconfig.Default()
	change(&config)
	return newGate(&config, must(bans.Open(filepath.Join(t.TempDir(), "bans.toml"))), secure.PublicKey{1}, 0)
}

// Keys are named by a letter: an Admin, a Moderator, one with a Reservation, one on the allowList, or any other.
func fingerprints(letter byte) []secure.Fingerprint {
	return []secure.Fingerprint{secure.PublicKey{letter}.Fingerprint()}
}

func staffed(c *hostconfig.Config) {
	c.Admins, c.Moderators, c.Reserved = fingerprints('A'), fingerprints('M'), fingerprints('R')
}

func TestReservedSlotsAreKeptForThoseWhoHaveThem(t *testing.T) {
	g := testGate(t, func(c *hostconfig.Config) { staffed(c); c.MaxPlayers, c.ReservedSlots = 4, 2 })
	for here, want := range map[string]string{
		"x": "AMRz", "xy": "AMR", "xA": "AMRz", "xyA": "AMR", "xAM": "AMRz", "AMR": "AMRz", "xyAM": "",
	} {
		var guests []server.Guest
		for _, letter := range []byte(here) {
			guests = append(guests, server.Guest{Key: secure.PublicKey{letter}})
		}
		got := ""
		for _, letter := range []byte("AMRz") {
			if g.admit(server.Applicant{Key: secure.PublicKey{letter}}, guests, time.Now()).Cause == wire.CauseNone {
				got += string(letter)
			}
		}
		if got != want || g.admit(server.Applicant{Returning: true}, guests, time.Now()).Cause != wire.CauseNone {
			t.Errorf("beside %s, %q may join; want %q, and whoever a seat is waiting for", here, got, want)
		}
	}
}

func TestTheAllowlistAndBansOfAddresses(t *testing.T) {
	g := testGate(t, func(c *hostconfig.Config) { staffed(c); c.Allowlist = fingerprints('L') })
	now := time.Now()
	must(0, g.book.Impose(bans.Sanction{Kind: bans.Ban, Address: netip.MustParsePrefix("192.0.2.0/24"), Until: bans.After(now, time.Hour)}, now))
	for _, c := range []struct {
		letter byte
		from   string
		after  time.Duration
		want   wire.Cause
	}{
		{'L', "198.51.100.1", 0, wire.CauseNone}, {'R', "198.51.100.1", 0, wire.CauseNone}, {'z', "198.51.100.1", 0, wire.CauseClosed},
		{'L', "192.0.2.9", 0, wire.CauseBanned}, {'M', "192.0.2.9", 0, wire.CauseNone}, {'L', "192.0.2.9", 2 * time.Hour, wire.CauseNone},
	} {
		a := server.Applicant{Key: secure.PublicKey{c.letter}, Addr: netip.MustParseAddrPort(c.from + ":1"), Returning: true}
		if got := g.admit(a, nil, now.Add(c.after)); got.Cause != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
