package admin

import (
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/netproto/secure"
)

// desk is a console on a match that only remembers who is in it.
type desk struct {
	*Console
	Server
	players []Player
	told    []wire.Refusal
	clock   time.Time
	dir     string
}

func key(n byte) secure.Fingerprint { return secure.Fingerprint{n, 0xbb, 0xcc, n} }

func newDesk(t testing.TB) *desk {
	d := &desk{clock: time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC), dir: t.TempDir()}
	d.players = []Player{
		{Slot: 0, Name: "Ann Lee", Fingerprint: key(1)}, {Slot: 1, Name: "Bob", Fingerprint: key(2), Address: netip.MustParseAddrPort("192.0.2.7:5000")},
		{Slot: 2, Name: "1", Fingerprint: key(3)}, {Slot: 3, Name: "Rook", Bot: true},
	}
	book, err := bans.Open(filepath.Join(d.dir, "bans.toml"))
	if err != nil {
		t.Fatal(err)
	}
	now := func() time.Time { return d.clock }
	d.Console = New(d, book, NewAudit(filepath.Join(d.dir, "audit.log"), slog.New(slog.DiscardHandler), now), now)
	for _, p := range d.players[:3] {
		d.Met(p.Fingerprint, p.Name, p.Address.Addr())
	}
	return d
}

func (d *desk) Status() Status            { return Status{Players: slices.Clone(d.players)} }
func (d *desk) Evidence() Evidence        { return nil }
func (d *desk) Reload() ([]string, error) { return nil, errors.New("line 3 is broken") }

func (d *desk) Role(k secure.Fingerprint) wire.Role {
	return map[secure.Fingerprint]wire.Role{key(9): wire.RoleAdmin, key(8): wire.RoleModerator}[k]
}

func (d *desk) Enforce() {
	for _, p := range slices.Clone(d.players) {
		if ban, ok := d.book.Find(bans.Ban, p.Fingerprint, d.clock); ok {
			d.Kick(p.Fingerprint, Banned(ban))
		}
	}
}

func (d *desk) Kick(k secure.Fingerprint, refusal wire.Refusal) {
	if i := slices.IndexFunc(d.players, func(p Player) bool { return p.Fingerprint == k }); i >= 0 {
		d.players, d.told = slices.Delete(d.players, i, i+1), append(d.told, refusal)
	}
}

func (d *desk) ask(by secure.Fingerprint, line string) (reply wire.AdminReply) {
	d.Run(by, line, func(r wire.AdminReply) { reply = r })
	return reply
}

func (d *desk) expect(t *testing.T, line string, ok bool, text string) {
	t.Helper()
	if reply := d.ask(key(9), line); reply.OK != ok || !strings.Contains(reply.Text, text) {
		t.Errorf("%s: got %t, %q; want %t, %q", line, reply.OK, reply.Text, ok, text)
	}
}

func TestPlayersAreFoundWithoutGuessing(t *testing.T) {
	for line, want := range map[string]string{
		`kick "ann lee"`: "Ann Lee", "KICK 0": "Ann Lee", "kick 02BBCC": "Bob", "kick bob": "Bob", "kick " + key(3).String(): "kicked 1",
	} {
		newDesk(t).expect(t, line, true, want)
	}
	d := newDesk(t)
	for line, want := range map[string]string{
		"kick 1": "give the fingerprint", "kick Bo": "no such player", "kick Rook": "for bots", `kick ""`: "no such player",
		"kick": "usage: kick PLAYER", "kik Bob": `did you mean "kick"`, "": "no command", "status now": "usage",
		"ban Bob 10": "not a duration", "ban Bob -5m": "not a duration", "bots many": "not a number",
		"unban Bob": "no ban matches", "reload": "the old settings stay",
	} {
		d.expect(t, line, false, want)
	}
	if len(d.told) > 0 {
		t.Errorf("a failed command kicked someone: %v", d.told)
	}
}

func TestSanctionsReachAbsentPlayersAndEnd(t *testing.T) {
	d := newDesk(t)
	d.expect(t, `ban "Ann Lee" 7d team killing`, true, "until 2030-01-09 12:00:00 UTC: team killing")
	if len(d.told) != 1 || d.told[0].Cause != wire.CauseBanned || !strings.Contains(d.told[0].Text, "team killing") {
		t.Errorf("the player was told %v", d.told)
	}
	d.expect(t, "kick Bob", true, "kicked")
	d.expect(t, "mute Bob spam", true, "permanently: spam")
	d.expect(t, "ban "+key(7).String(), true, "permanently")
	d.expect(t, "bans spam", true, "mute  "+key(2).String())
	if got := string(d.ask(key(9), "bans team killing").Data); !strings.HasPrefix(got, `[{"kind":"ban","fingerprint":"`+key(1).String()) {
		t.Errorf("for programs, the list is %s", got)
	}
	d.expect(t, "unban 07bbcc", true, "lifted")
	d.expect(t, "unmute bob", true, "lifted")
	d.expect(t, "bans", true, "Ann Lee")
	d.clock = d.clock.AddDate(0, 0, 7)
	d.expect(t, "bans", true, "none")
}

func TestBanThatCannotBeSavedSaysSo(t *testing.T) {
	d := newDesk(t)
	if err := os.Mkdir(filepath.Join(d.dir, "bans.toml"), 0o700); err != nil {
		t.Fatal(err)
	}
	d.expect(t, "ban Bob", false, "nobody was banned")
}

func TestAuditLogMatchesItsGoldenFile(t *testing.T) {
	d := newDesk(t)
	for range 3 {
		if d.ask(key(2), "kick 0\n{\"forged\":1}").OK || len(d.told) > 0 {
			t.Fatal("a stranger's command ran")
		}
		d.clock = d.clock.Add(deniedInterval / 2)
	}
	d.expect(t, "status", true, "Ann Lee")
	d.expect(t, "kick Bob rude", true, "kicked")
	got, _ := os.ReadFile(filepath.Join(d.dir, "audit.log"))
	if want, _ := os.ReadFile("testdata/audit-v1.jsonl"); string(got) != string(want) {
		t.Errorf("wrote:\n%s", got)
	}
}

func TestLimitsAreThoseOfTheMessages(t *testing.T) {
	for extra := range 2 {
		for _, m := range []wire.Message{
			&wire.AdminRequest{Line: strings.Repeat("x", MaxLineBytes+extra)},
			&wire.AdminReply{Text: strings.Repeat("x", MaxTextBytes+extra)},
			&wire.AdminReply{Data: make([]byte, MaxDataBytes+extra)},
		} {
			if _, err := m.AppendBinary(nil); (err == nil) != (extra == 0) {
				t.Errorf("%T, %d over the limit: %v", m, extra, err)
			}
		}
	}
}

func FuzzWordsSurviveJoinAndSplit(f *testing.F) {
	f.Add("say", `"don't`, "two words")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		_, _, _ = cutDuration(split(a))
		if got := split(Join([]string{a, b, c})); !slices.Equal(got, []string{a, b, c}) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestNamesWithSpacesNeedNoQuotes(t *testing.T) {
	newDesk(t).expect(t, "kick Ann Lee too loud", true, "kicked Ann Lee")
	newDesk(t).expect(t, "kick Ann_Lee", true, "kicked Ann Lee")
	d := newDesk(t)
	d.expect(t, "ban ann lee 7D cheating", true, "until 2030-01-09 12:00:00 UTC: cheating")
	d.expect(t, "unban Ann Lee", true, "lifted")
	d.expect(t, "mute Bob FOREVER", true, "permanently")
	d.expect(t, "mute Bob 2562047h47m16s", true, "until 2322")

	d = newDesk(t)
	d.players[1].Name = "Ann"
	d.expect(t, "kick Ann Lee", false, "give the fingerprint")
	d.expect(t, "ban "+secure.Fingerprint{}.String(), false, "nobody's")
}
