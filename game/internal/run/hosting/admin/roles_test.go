package admin

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/wire"
)

func TestEachRoleHasItsOwnCommands(t *testing.T) {
	forPlayers := []string{"vote", "votekick", "votemap"}
	forModerators := append(strings.Fields("help status kick ban banip unban mute unmute bans reports clip close reopen veto"), forPlayers...)
	d := newDesk(t)
	// The desk has no match, so a command that ran when it shouldn't would panic.
	for _, name := range Commands() {
		if !slices.Contains(forPlayers, name) && !strings.Contains(d.ask(key(2), name+" 1").Text, "not an admin") {
			t.Errorf("a player may %s", name)
		}
		if !slices.Contains(forModerators, name) && !strings.Contains(d.ask(key(8), name+" 1").Text, "is for admins") {
			t.Errorf("a moderator may %s", name)
		}
		if listed := strings.Contains("\n"+d.ask(key(8), "help").Text, "\n"+name+" "); listed != slices.Contains(forModerators, name) {
			t.Errorf("a moderator's help lists %s: %t", name, listed)
		}
	}
}

func TestAModeratorPunishesPlayersAloneAndSeesNoAddress(t *testing.T) {
	d := newDesk(t)
	d.players[0].Fingerprint = key(9)
	d.expect(t, "ban 198.51.100.77/24 2h", true, "banned 198.51.100.0/24 until")
	d.expect(t, "mute "+key(8).String(), true, "muted")
	for _, c := range []struct {
		line string
		ok   bool
		text string
	}{
		{"status", true, "hidden"}, {"kick Ann Lee", false, "only an admin"}, {"ban Ann Lee", false, "only an admin"}, {"mute 0", false, "only an admin"},
		{"unmute " + key(8).String(), false, "only an admin"}, {"ban 203.0.113.1", false, "only admins"}, {"unban 203.0.113.1", false, "only admins"},
		{"kick Bob", true, "kicked"}, {"banip Bob forever", false, "at most 365d"}, {"banip Bob", true, "and their address until 2030-01-03"},
		{"bans", true, "and an address"}, {"bans 192.0.2", true, "none"},
	} {
		reply := d.ask(key(8), c.line)
		if all := reply.Text + string(reply.Data); reply.OK != c.ok || !strings.Contains(all, c.text) || strings.Contains(all, "192.0.2") || strings.Contains(all, "198.51") {
			t.Errorf("%s: got %t, %s", c.line, reply.OK, all)
		}
	}
	d.expect(t, "bans 192.0.2", true, "192.0.2.7/32")
	if reply := d.ask(key(8), "unban Bob"); !reply.OK {
		t.Error(reply.Text)
	}
	if _, banned := d.book.FindAddress(netip.MustParseAddr("192.0.2.7"), d.clock); banned {
		t.Error("the address outlasted its key's ban")
	}
}

func TestAddressesAreBannedForATimeAndNeverByASlip(t *testing.T) {
	d := newDesk(t)
	for line, want := range map[string]string{
		"ban 0.0.0.0/0": "too wide", "ban 192.0.2.300": "not an address", "ban 192.0.2.*": "not an address", "ban 192.0.2.0/24 366d": "at most",
		"banip " + key(7).String(): "not known", "unban 192.0.2.7": "no ban matches",
	} {
		d.expect(t, line, false, want)
	}
	d.expect(t, "ban Bob", true, "permanently")
	d.expect(t, "banip Bob 1h", true, "until")
	d.expect(t, "ban 203.0.113.5:27415", true, "203.0.113.5/32 until 2030-01-03")
	d.expect(t, "unban 203.0.113.5", true, "lifted")
	d.clock = d.clock.Add(2 * time.Hour)
	if left := d.book.InForce(d.clock); len(left) != 1 || !left[0].Until.IsZero() || d.told[0].Cause != wire.CauseBanned {
		t.Errorf("in force are %+v", left)
	}
}
