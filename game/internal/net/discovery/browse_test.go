package discovery

import (
	"encoding/hex"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"unicode"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/netproto/enet"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		" Play.Example.ORG ": "play.example.org:27415", "127.0.0.1:9": "127.0.0.1:9",
		"": "want HOST", "a:0": "want HOST", "a:70000": "not a port", "[::1]:5": "only IPv4", "a b": "neither",
	} {
		address, err := ParseAddress(typed)
		if err == nil && address.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v; want %q", typed, address, err, want)
		}
	}
}

func TestLoopbackVariableKeepsEverythingOnThisMachine(t *testing.T) {
	for setting, want := range map[string]string{"": "0.0.0.0:27415", "1": "127.0.0.1:27415"} {
		t.Setenv(LoopbackVariable, setting)
		if got, err := ParseListen(""); got.String() != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
	t.Setenv(LoopbackVariable, "1")
	if targets := LAN(); len(targets) != LANPorts || !targets[LANPorts-1].Addr().IsLoopback() {
		t.Errorf("the search would go to %v", targets)
	}
}

func TestBroadcastAddressesAndInvitationsFollowTheInterfaces(t *testing.T) {
	home := []netip.Prefix{netip.MustParsePrefix("192.168.4.20/22")}
	if got := searchTargets(home); !slices.Contains(got, netip.MustParseAddrPort("192.168.7.255:27416")) {
		t.Errorf("targets are %v", got)
	}
	for want, in := range map[string]Invitation{
		"forward UDP port 5 on your router to 192.168.4.20": invite(netip.MustParseAddrPort("0.0.0.0:5"), home),
		"on the internet join 203.0.113.9:5":                invite(netip.MustParseAddrPort("203.0.113.9:5"), home),
		"Only this machine":                                 invite(netip.MustParseAddrPort("127.0.0.1:5"), home),
	} {
		if got := strings.Join(in.Lines(), " "); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestAStatusSaysWhichSideHasToUpdate(t *testing.T) {
	first, _ := hex.DecodeString("b9a5159ea6239d4dbf17041a8c3c10ee12a43cb832b9b9b736b7b43090b93239bb32b942985c995b98222b0ba3436b0ba31b4303000002") // as release 1 sent it
	for want, data := range map[string][]byte{
		"runs release 1 and you have release": first,
		"update your game":                    Status{Protocol: Protocol() + 1<<releaseShift}.Bytes(),
		"different builds":                    Status{Protocol: Protocol() ^ 1}.Bytes(),
	} {
		if status, err := ReadStatus(data); err != nil || !strings.Contains(status.Mismatch(), want) || status.Problem() == "" {
			t.Errorf("%+v (%v) says %q, want %q", status, err, status.Mismatch(), want)
		}
	}
	own := Status{Name: "Mine", MaxPlayers: 4, Protocol: Protocol(), Release: protocol.Release, Instance: 7}
	if got, _ := ReadStatus(own.Bytes()); got != own || got.Mismatch()+got.Problem() != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAnyAdvertFitsAStatus(t *testing.T) {
	if AdvertMaxBytes > enet.MaxStatus {
		t.Errorf("an advert may take %d bytes", AdvertMaxBytes)
	}
}

func FuzzAddressAndAdvert(f *testing.F) {
	advert, _ := (&Advert{Name: "a\nb"}).AppendBinary(nil)
	f.Add("Example.org:80", advert)
	f.Fuzz(func(t *testing.T, typed string, status []byte) {
		if address, err := ParseAddress(typed); err == nil {
			if again, err := ParseAddress(address.String()); err != nil || again != address {
				t.Fatalf("%v became %v: %v", address, again, err)
			}
		}
		if heard, _ := ReadStatus(status); strings.ContainsFunc(heard.Name+heard.Map+heard.Mode, unicode.IsControl) {
			t.Fatalf("unclean text in %v", heard)
		}
	})
}
