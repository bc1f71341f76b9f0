package lists

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/netproto/secure"
)

const code = "aebagbafaydqqcikbmga2dqpcaireeyu"

func TestInvitesAsPeoplePasteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		code + "@example.org": {
			" " + code + "@Example.ORG:27400\r\n", strings.ToUpper(code) + "@http://example.org:27400/", "`" + code + "@example.org`",
			"<http://example.org:27400/play/" + code + "/>", "http://example.org:27400/play/" + code + "/?name=a@b#x", "example.org/play/" + code,
		},
		code + "@example.org:80":          {"http://example.org/play/" + code + "/"},
		code + "@https://example.org/hyp": {"HTTPS://example.org:443/hyp/play/" + code},
	} {
		for _, text := range append(spellings, want) {
			if invite, err := ParseInvite(text); err != nil || invite.String() != want || !IsInvite(text) {
				t.Errorf("%q is read as %v, %v", text, invite, err)
			}
		}
	}
	if invite, _ := ParseInvite(code + "@a"); invite.Code.Fingerprint().String() != "0102030405060708090a0b0c0d0e0f10" {
		t.Errorf("the fingerprint is %v", invite.Code.Fingerprint())
	}
}

func TestBadInvitesNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		code[1:] + "@example.org":   "all of it copied",
		"http://example.org":        "not an invite",
		code + "@":                  "not a list's URL",
		code + "@ftp://example.org": "http://",
		code + "@example.org:70000": "65535",
		code + "@http://[::1]":      "IPv4",
		code + "@me:pw@example.org": "not a list's URL",
	} {
		if _, err := ParseInvite(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// Lists, servers and players of different releases meet, so a change of these messages needs a new Prefix.
func TestMessagesAreAsPublished(t *testing.T) {
	if SchemaHash != 0x6b3814ca3e4152da {
		t.Errorf("the schema's hash is %#x", SchemaHash)
	}
}

func TestWhatIsNotAListIsNamedAsSuch(t *testing.T) {
	for cause, serve := range map[string]http.HandlerFunc{
		"404":          http.NotFound,
		"moved to /to": http.RedirectHandler("/to"+ServersPath, http.StatusFound).ServeHTTP,
		"invalid":      func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"no UDP port":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") },
		"10000 servers": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"servers":[{}`+strings.Repeat(",{}", MaxServers)+"]}")
		},
		"bytes": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxListingBytes+1)) },
	} {
		server := httptest.NewServer(serve)
		list, _ := ParseURL(server.URL)
		if _, err := list.Servers(t.Context()); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), server.URL) {
			t.Errorf("%s: %v", cause, err)
		}
		server.Close()
	}
}

func FuzzInvite(f *testing.F) {
	f.Add(code + "@example.org:1/a b")
	f.Add("https://example.org/play/x@y/play/" + code + "/")
	f.Fuzz(func(t *testing.T, text string) {
		invite, err := ParseInvite(text)
		if err != nil {
			return
		}
		for _, spelling := range []string{invite.String(), invite.Link()} {
			if again, err := ParseInvite(spelling); again != invite {
				t.Errorf("%q is read back as %v, %v", spelling, again, err)
			}
		}
	})
}

func FuzzListing(f *testing.F) {
	seed, _ := json.Marshal(Listing{About{1}, []Entry{{Status: discovery.Status{Name: "a\x1b[2J\n"}, Code: Code{1}}}})
	f.Add(seed)
	f.Fuzz(func(t *testing.T, body []byte) {
		listing, _ := decodeListing(body)
		for _, e := range listing.Servers {
			if strings.ContainsAny(e.Name+e.Map+e.Mode, "\x1b\n") || e.Fingerprint != e.Code.Fingerprint() {
				t.Errorf("passed on %+v", e)
			}
		}
	})
}

type countingSocket struct{ sent int }

func (s *countingSocket) SendDatagram(netip.AddrPort, []byte) { s.sent++ }

// FuzzDatagram shows that neither a server nor a player acts for a sender who lacks their token.
func FuzzDatagram(f *testing.F) {
	for _, m := range []Message{&Challenge{}, &Verdict{}, &Introduction{}, &Route{Local: []Endpoint{{}}}, &Punch{}, &Relayed{Data: []byte{1}}, &OfferWaiting{}} {
		f.Add(AppendDatagram(nil, m))
	}
	socket, list := new(countingSocket), netip.MustParseAddrPort("127.0.0.1:1")
	server := Announce(Server{Identity: secure.NewIdentity(), Socket: socket, Lists: []URL{{}}})
	server.Close()
	server.lists[0].addr = list
	player := Caller{List: list, Socket: socket, call: call{token: newToken()}}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if m := new(Decoder).DecodeDatagram(datagram); m != nil && !bytes.Equal(AppendDatagram(nil, m), datagram) {
			t.Errorf("%v has two encodings", m)
		}
		server.Hear(list, datagram)
		player.Hear(list, datagram)
		if socket.sent > 0 || len(server.relayed) > 0 || player.call.challenged || player.call.judged || len(player.call.candidates) > 0 {
			t.Errorf("%q was obeyed", datagram)
		}
	})
}
