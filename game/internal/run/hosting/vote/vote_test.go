package vote

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"hypersomnia/netproto/secure"
)

var noon = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)

func voter(key, address byte) Voter {
	return Voter{secure.Fingerprint{1, key}, netip.AddrFrom4([4]byte{192, 0, 2, address})}
}

func room(n int) (voters []Voter) {
	for i := range byte(n) {
		voters = append(voters, voter(i, i))
	}
	return voters
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want mention of %q", err, want)
	}
}

func TestWhenAVoteIsDecided(t *testing.T) {
	// Each letter is a voter's ballot. The first calls the vote, and in a kick the last is accused.
	for _, c := range []struct {
		kind         Kind
		ballots      string
		early, final string
	}{
		{Map, "y", "yes", ""}, {Map, "yy-", "yes", ""}, {Map, "yn", "no", ""}, {Map, "ynn-", "no", ""},
		{Map, "y-", "", "yes"}, {Map, "y--", "", "no"}, {Map, "yyn--", "", "yes"}, {Map, "yynn-", "", "no"},
		{Kick, "yy-", "yes", ""}, {Kick, "yn-", "no", ""}, {Kick, "yy--", "", "no"}, {Kick, "yyy-", "yes", ""}, {Kick, "yyy----", "", "no"},
	} {
		var b Box
		voters := room(len(c.ballots))
		m := Motion{Kind: c.kind, Caller: voters[0]}
		if c.kind == Kick {
			m.Accused = voters[len(voters)-1]
		}
		if err := b.Call(m, voters, noon); err != nil {
			t.Fatal(c, err)
		}
		for i, letter := range c.ballots {
			if choice := strings.IndexRune("yn", letter); choice >= 0 && b.Open().Cast(voters[i].Key, choice) != nil {
				t.Fatal(c, "a ballot was refused")
			}
		}
		outcome := func(at time.Time) string {
			if p, winner := b.Settle(at); p != nil {
				return strings.ToLower(p.Choices[winner])
			}
			return ""
		}
		if early, final := outcome(noon.Add(Length-1)), outcome(noon.Add(Length)); early != c.early || final != c.final {
			t.Errorf("%+v: got %q, then %q", c, early, final)
		}
	}
}

func TestTheNextMapIsTheMostWantedOrElseTheFirst(t *testing.T) {
	for ballots, want := range map[string]int{"": 0, "2": 2, "12": 1, "0122": 2, "012": 0} {
		var b Box
		voters := room(4)
		if err := b.Call(Motion{Kind: Next, Choices: []string{"a", "b", "c"}, Length: time.Second}, voters, noon); err != nil {
			t.Fatal(err)
		}
		for i, digit := range ballots {
			_ = b.Open().Cast(voters[i].Key, int(digit-'0'))
		}
		refused(t, b.Open().Cast(voters[0].Key, 3), "1 to 3")
		if early, _ := b.Settle(noon); early != nil {
			t.Error("it closed early")
		}
		if p, winner := b.Settle(noon.Add(time.Second)); p == nil || winner != want {
			t.Errorf("%q: map %d won", ballots, winner)
		}
	}
}

func TestCooldownsFollowTheKeyAndTheAddress(t *testing.T) {
	var b Box
	voters := room(4)
	kick := func(by, accused Voter, at time.Time) error {
		return b.Call(Motion{Kind: Kick, Caller: by, Accused: accused}, append(voters, by), at)
	}
	if err := kick(voters[0], voters[3], noon); err != nil {
		t.Fatal(err)
	}
	refused(t, kick(voters[1], voters[2], noon), "under way")
	later := noon.Add(Length)
	b.Settle(later)
	refused(t, kick(voter(0, 99), voters[2], later), "wait 90 seconds")
	refused(t, kick(voter(99, 0), voters[2], later), "wait 90 seconds")
	refused(t, kick(voters[1], voter(3, 99), later), "safe for 300 seconds")
	if err := kick(voters[0], voters[3], later.Add(Respite)); err != nil || len(b.safeUntil) > 0 || len(b.mayCallAt) != 2 {
		t.Errorf("%v, with %v and %v kept", err, b.safeUntil, b.mayCallAt)
	}
}

func TestNewKeysAndLateComersCarryNoKick(t *testing.T) {
	var b Box
	troll, victim, bystander := voter(0, 0), voter(1, 1), voter(2, 2)
	voters := []Voter{troll, voter(10, 0), voter(11, 0), voter(12, 0), victim}
	m := Motion{Kind: Kick, Caller: troll, Accused: victim}
	refused(t, b.Call(m, voters, noon), "3 addresses")
	refused(t, b.Call(Motion{Kind: Kick, Caller: troll, Accused: troll}, voters, noon), "yourself")
	if err := b.Call(m, append(voters, bystander), noon); err != nil {
		t.Fatal("a refused call started a cooldown:", err)
	}
	for _, v := range voters[:4] {
		_ = b.Open().Cast(v.Key, Yes)
	}
	refused(t, b.Open().Cast(victim.Key, Yes), "no say")
	refused(t, b.Open().Cast(voter(50, 50).Key, Yes), "no say")
	if count := b.Open().Count(); count[Yes] != 1 || count[No] != 1 || b.Open().Ballot(bystander.Key) != -1 {
		t.Errorf("the count is %v", count)
	}
}
