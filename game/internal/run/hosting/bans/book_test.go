package bans

import (
	"bytes"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
	"hypersomnia/netproto/secure"
)

const golden = "testdata/bans-v1.toml"

func noon() time.Time { return time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC) }

func examples() []Sanction {
	return []Sanction{
		{Kind: Ban, Key: secure.Fingerprint{1}, Name: `Zoë "Z"`, Reason: "aimbot", By: secure.Fingerprint{9}.String(), Until: noon().Add(time.Hour)},
		{Kind: Mute, Key: secure.Fingerprint{2}},
	}
}

func open(t *testing.T, path string) *Book {
	b, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestGoldenFileIsWrittenAndRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bans.toml")
	for _, s := range examples() {
		if err := open(t, path).Impose(s, noon()); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(path)
	if want, _ := os.ReadFile(golden); !bytes.Equal(got, want) {
		t.Errorf("wrote:\n%s", got)
	}
	ban, _ := open(t, golden).Find(Ban, secure.Fingerprint{1}, noon())
	if want := "until 2030-01-02 13:00:00 UTC: aimbot"; ban.Terms() != want {
		t.Errorf("terms are %q", ban.Terms())
	}
}

func TestSanctionsExpireAndKeepToTheirKind(t *testing.T) {
	b := open(t, golden)
	_, late := b.Find(Ban, secure.Fingerprint{1}, noon().Add(time.Hour))
	_, banned := b.Find(Ban, secure.Fingerprint{2}, noon())
	_, muted := b.Find(Mute, secure.Fingerprint{2}, noon().AddDate(50, 0, 0))
	if late || banned || !muted {
		t.Errorf("expired ban %t, mute as a ban %t, permanent mute %t", late, banned, muted)
	}
}

func TestTwoServersSharingAFileLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bans.toml")
	books := []*Book{open(t, path), open(t, path)}
	for i, s := range examples() {
		if err := books[i].Impose(s, noon()); err != nil {
			t.Fatal(err)
		}
	}
	if err := books[0].Lift(Ban, secure.Fingerprint{1}, noon()); err != nil {
		t.Fatal(err)
	}
	if left := open(t, path).InForce(noon()); len(left) != 1 || left[0].Kind != Mute {
		t.Errorf("left %+v", left)
	}
}

func TestServersThatBanAtOnceLoseNothing(t *testing.T) {
	const servers, each = 4, 8
	path := filepath.Join(t.TempDir(), "bans.toml")
	var group sync.WaitGroup
	for server := range byte(servers) {
		book := open(t, path)
		group.Go(func() {
			for i := range byte(each) {
				if err := book.Impose(Sanction{Kind: Ban, Key: secure.Fingerprint{1, server, i}}, noon()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if kept := len(open(t, path).InForce(noon())); kept != servers*each {
		t.Errorf("%d of %d bans were kept", kept, servers*each)
	}
}

func TestBrokenFileIsNamedAndNeverOverwritten(t *testing.T) {
	for text, want := range map[string]string{
		"version = 3\nnovelty = 1":                          "version 3",
		"[[sanction]]\nkind = 'ban'\naddress = '10.0.0/8'":  ":3: sanction.address",
		"[[sanction]]\nkind = 'mute'\naddress = '10.0.0.1'": "only a ban",
		"version = 1\n[[sanction]]\nkind = 'gag'":           `:3: sanction.kind: "gag" is`,
		"version = 1\n[[sanction]]\nkind = 'ban'":           "and a key",
		"version = 1\n[[sanction]]\nkey = 'abcdef'":         "not a fingerprint",
	} {
		path := filepath.Join(t.TempDir(), "bans.toml")
		b := open(t, path)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := b.Impose(examples()[0], noon())
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q: got %v, want %q and the file untouched", text, err, want)
		}
	}
}

func TestKindsAndKeysAreReadAsPeopleTypeThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bans.toml")
	key := secure.Fingerprint{0xab}
	text := "[[sanction]]\nkind = 'BAN'\nkey = '" + strings.ToUpper(key.String()) + "'\n[[sanction]]\nkind = ' Mute '\nkey = '" + key.String() + "'"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if all := open(t, path).InForce(noon()); len(all) != 2 || all[0].Kind != Ban || all[1].Kind != Mute || all[0].Key != key {
		t.Errorf("got %+v", all)
	}
}

// The first release wrote this file for "ban 00000000000000000000000000000000", and then refused to read it.
func TestABanOfTheZeroKeyKeepsNoServerFromStarting(t *testing.T) {
	if _, banned := open(t, "testdata/zero-key-v1.toml").Find(Ban, secure.Fingerprint{1}, noon()); banned {
		t.Error("another key is banned")
	}
}

func TestWhateverIsImposedIsReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bans.toml")
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("'\"\\\r\n\x00\x7f\ufeff#"))),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	property.Check(t, func(rt *rapid.T) {
		_ = os.Remove(path)
		book := open(t, path)
		s := Sanction{
			Kind: rapid.SampledFrom([]Kind{Ban, Mute, "gag"}).Draw(rt, "kind"), Key: secure.Fingerprint{rapid.Byte().Draw(rt, "key")},
			Name: text.Draw(rt, "name"), Reason: text.Draw(rt, "reason"), By: text.Draw(rt, "by"),
		}
		if bits := rapid.IntRange(0, 32).Draw(rt, "bits"); bits >= minBits4 && s.Kind == Ban {
			s.Address = netip.PrefixFrom(netip.MustParseAddr("203.0.113.77"), bits).Masked()
		}
		if years := rapid.IntRange(0, 9000).Draw(rt, "years"); years > 0 {
			s.Until = noon().AddDate(years, 0, 0).In(time.FixedZone("", rapid.IntRange(-50000, 50000).Draw(rt, "zone")))
		}
		refused := book.Impose(s, noon())
		again, err := Open(path)
		if err != nil {
			rt.Fatal(err)
		}
		got := again.InForce(noon())
		switch {
		case !reflect.DeepEqual(got, book.InForce(noon())):
			rt.Fatalf("the book holds %+v, and its file %+v", book.InForce(noon()), got)
		case refused != nil && (len(got) > 0 || s.Kind != "gag" && s.Until.Year() < 9999):
			rt.Fatalf("%v, and the file holds %+v", refused, got)
		case refused == nil && (got[0].Key != s.Key || got[0].Address != s.Address || !got[0].Until.Equal(s.Until) || got[0].Reason != strings.ToValidUTF8(s.Reason, "\ufffd")):
			rt.Fatalf("read back %+v", got)
		}
	})
}

func TestAFileWithAddressesIsVersion2(t *testing.T) {
	const golden = "testdata/bans-v2.toml"
	path := filepath.Join(t.TempDir(), "bans.toml")
	for _, s := range []Sanction{
		{Kind: Ban, Address: netip.MustParsePrefix("203.0.113.0/24"), Reason: "spam", Until: noon().Add(time.Hour)},
		{Kind: Ban, Key: secure.Fingerprint{1}, Address: netip.MustParsePrefix("203.0.113.7/32"), Name: "Eve", Until: noon().Add(24 * time.Hour)},
	} {
		if err := open(t, path).Impose(s, noon()); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(path)
	if want, _ := os.ReadFile(golden); !bytes.Equal(got, want) {
		t.Errorf("wrote:\n%s", got)
	}
	for addr, want := range map[string]string{"203.0.113.7": "2030-01-03", "::ffff:203.0.113.8": "spam", "203.0.114.7": ""} {
		if ban, ok := open(t, golden).FindAddress(netip.MustParseAddr(addr), noon()); ok != (want != "") || !strings.Contains(ban.Terms(), want) {
			t.Errorf("%s: got %+v", addr, ban)
		}
	}
}

func TestRefreshSeesEachChangeOnceAndKeepsTheBansOfABrokenFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bans.toml")
	mine, theirs := open(t, path), open(t, path)
	expect := func(changed, broken bool, bans int) {
		t.Helper()
		if got, err := mine.Refresh(); got != changed || (err != nil) != broken || len(mine.InForce(noon())) != bans {
			t.Errorf("got %t, %v, with %+v", got, err, mine.InForce(noon()))
		}
	}
	expect(false, false, 0)
	_ = theirs.Impose(examples()[0], noon())
	expect(true, false, 1)
	expect(false, false, 1)
	_ = os.WriteFile(path, []byte("[["), 0o600)
	expect(true, true, 1)
	expect(false, false, 1)
	_ = os.Remove(path)
	expect(true, false, 0)
}

func FuzzParseRange(f *testing.F) {
	f.Add("203.0.113.7/24")
	f.Add("[fe80::1%eth0]:80")
	f.Fuzz(func(t *testing.T, text string) {
		if prefix, err := ParseRange(text); err == nil {
			if again, err := ParseRange(prefix.String()); err != nil || again != prefix {
				t.Fatalf("%v became %v: %v", prefix, again, err)
			}
		}
	})
}
