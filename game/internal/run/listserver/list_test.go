package listserver_test

import (
	"errors"
	"io"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
	"hypersomnia/netproto/secure"
)

const (
	home = "127.0.0.1"
	// beat is quick, and leaves a stalled machine some seconds before a server expires.
	beat = 3 * time.Second
	long = time.Minute
)

func start(t *testing.T, limits listserver.Limits) (*listserver.List, lists.URL) {
	t.Parallel()
	return listtest.Start(t, listserver.Options{Limits: limits, Interval: beat})
}

func announce(t *testing.T, url lists.URL, name string, s lists.Server) *lists.Announcer {
	s.Lists, s.Interval = []lists.URL{url}, beat
	return listtest.Simulate(t, listtest.Listen(t, home), s, listtest.Status(name))
}

func awaitNames(t *testing.T, url lists.URL, want ...string) (listing lists.Listing) {
	t.Helper()
	listtest.Until(t, "the list holds just "+strings.Join(want, ", "), func() bool {
		var err error
		listing, err = url.Servers(t.Context())
		return err == nil && slices.EqualFunc(listing.Servers, want, func(e lists.Entry, name string) bool { return e.Name == name })
	})
	return listing
}

// fetch posts a body, or without one gets the URL. It waits out the limit on requests.
func fetch(t testing.TB, url, body string) (code int, text string) {
	t.Helper()
	listtest.Until(t, "the list answers", func() bool {
		method := http.MethodGet
		if body != "" {
			method = http.MethodPost
		}
		request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		all, _ := io.ReadAll(response.Body)
		code, text = response.StatusCode, string(all)
		return code != http.StatusTooManyRequests
	})
	return code, text
}

func metric(t testing.TB, url lists.URL, name string) float64 {
	t.Helper()
	_, text := fetch(t, url.String()+"/metrics", "")
	found := regexp.MustCompile(`(?m)^hypersomnia_list_` + regexp.QuoteMeta(name) + ` (\S+)$`).FindStringSubmatch(text)
	if found == nil {
		return 0
	}
	value, _ := strconv.ParseFloat(found[1], 64)
	return value
}

// exchange sends a message, and returns the next that comes back.
func exchange[T lists.Message](t *testing.T, s listtest.Socket, to netip.AddrPort, m lists.Message) T {
	t.Helper()
	s.SendDatagram(to, lists.AppendDatagram(nil, m))
	_, datagram := s.Next(long)
	reply, ok := new(lists.Decoder).DecodeDatagram(datagram).(T)
	if !ok {
		t.Fatalf("%v was answered with %q", m, datagram)
	}
	return reply
}

func signedAnnouncement(t *testing.T, s listtest.Socket, list netip.AddrPort, id secure.Identity, name string) *lists.Announcement {
	m := &lists.Announcement{Cookie: exchange[*lists.Challenge](t, s, list, &lists.Hello{}).Cookie, Status: listtest.Status(name).Bytes()}
	m.Sign(id)
	return m
}

func TestServerIsListedWhileItRuns(t *testing.T) {
	_, url := start(t, listserver.Limits{})
	id := secure.NewIdentity()
	first := announce(t, url, "First", lists.Server{Identity: id, Place: "port 1"})
	announce(t, url, "Same key", lists.Server{Identity: id, Place: "port 2"})
	entry := awaitNames(t, url, "First", "Same key").Servers[0]
	if invite := listtest.Invite(t, first.Standings); entry.Code != invite.Code || entry.Fingerprint != id.Public().Fingerprint() {
		t.Errorf("%v is listed as %+v", invite, entry)
	}
	first.SetStatus(listtest.Status("Renamed").Bytes())
	awaitNames(t, url, "Renamed", "Same key")
	first.Close()
	awaitNames(t, url, "Same key")
}

func TestSilentServerIsDropped(t *testing.T) {
	t.Parallel()
	list, url := listtest.Start(t, listserver.Options{Interval: 100 * time.Millisecond})
	socket := listtest.Listen(t, home)
	if v := exchange[*lists.Verdict](t, socket, list.Addr(), signedAnnouncement(t, socket, list.Addr(), secure.NewIdentity(), "Once")); v.Refusal != lists.RefusalNone {
		t.Fatal(v)
	}
	listtest.Until(t, "the server is dropped", func() bool { return metric(t, url, "servers") == 0 })
}

func TestRestartedListIsWholeAgain(t *testing.T) {
	list, url := start(t, listserver.Limits{})
	before := listtest.Invite(t, announce(t, url, "A", lists.Server{}).Standings)
	announce(t, url, "B", lists.Server{})
	awaitNames(t, url, "A", "B")
	list.Close()
	listtest.Start(t, listserver.Options{Addr: list.Addr(), Interval: beat})
	if after := awaitNames(t, url, "A", "B").Servers[0].Code; after != before.Code {
		t.Errorf("the code changed from %v to %v", before.Code, after)
	}
}

func TestForgedAnnouncementListsNothingAndAmplifiesNothing(t *testing.T) {
	list, url := start(t, listserver.Limits{})
	id, at := secure.NewIdentity(), list.Addr()
	socket, other := listtest.Listen(t, home), listtest.Listen(t, home)
	forgeries := map[string]func(m *lists.Announcement){
		"no cookie":              func(m *lists.Announcement) { m.Cookie = [24]byte{}; m.Sign(id) },
		"another's cookie":       func(m *lists.Announcement) { *m = *signedAnnouncement(t, other, at, id, "Replayed") },
		"a cookie of later date": func(m *lists.Announcement) { m.Cookie[7]++; m.Sign(id) },
		"another's key":          func(m *lists.Announcement) { m.Key = secure.NewIdentity().Public() },
		"a changed status":       func(m *lists.Announcement) { m.Status = listtest.Status("Changed").Bytes() },
		"a changed tag":          func(m *lists.Announcement) { m.Tag[0]++ },
		"no signature":           func(m *lists.Announcement) { m.Signature = [64]byte{} },
	}
	for name, forge := range forgeries {
		m := signedAnnouncement(t, socket, at, id, name)
		forge(m)
		socket.SendDatagram(at, lists.AppendDatagram(nil, m))
	}
	hello := lists.AppendDatagram(nil, &lists.Hello{})
	for n := range hello {
		socket.SendDatagram(at, hello[:n])
	}
	// The list answers in order, so this would meet any answer to what came before.
	if challenge := lists.AppendDatagram(nil, exchange[*lists.Challenge](t, socket, at, &lists.Hello{})); len(challenge) > len(hello) {
		t.Errorf("%d bytes are answered with %d", len(hello), len(challenge))
	}
	sent, received := metric(t, url, "udp_sent_bytes_total"), metric(t, url, "udp_received_bytes_total")
	if forged := metric(t, url, `dropped_total{reason="forged"}`); sent > received || int(forged) != len(forgeries) || metric(t, url, "servers") != 0 {
		t.Errorf("the list sent %v bytes for %v, and saw %v forgeries", sent, received, forged)
	}
	exchange[*lists.Verdict](t, socket, at, signedAnnouncement(t, socket, at, id, "Honest"))
	awaitNames(t, url, "Honest")
}

func TestOnlyItsInviteLeadsToAnUnlistedServer(t *testing.T) {
	_, url := start(t, listserver.Limits{})
	id := secure.NewIdentity()
	hidden := listtest.Invite(t, announce(t, url, "Hidden", lists.Server{Identity: id, Place: "here", Unlisted: true}).Standings)
	announce(t, url, "Open", lists.Server{Identity: id, Place: "here"})
	if open := awaitNames(t, url, "Open").Servers[0]; open.Code == hidden.Code {
		t.Error("the listed invite is also the unlisted one")
	}
	if _, page := fetch(t, url.String(), ""); strings.Contains(page, "Hidden") || strings.Contains(page, hidden.Code.String()) {
		t.Error("the page shows the unlisted server")
	}
	if _, text := fetch(t, hidden.Link()+"server.json", ""); !strings.Contains(text, id.Public().Fingerprint().String()) || !strings.Contains(text, `"trust":true`) {
		t.Errorf("its page is told %s", text)
	}
	hidden.Code[len(hidden.Code)-1]++
	if code, _ := fetch(t, hidden.Link(), ""); code != http.StatusNotFound {
		t.Errorf("a wrong tag gets %d", code)
	}
}

func TestServersOverALimitAreToldWhy(t *testing.T) {
	for want, limits := range map[lists.Refusal]listserver.Limits{
		lists.RefusalListFull:       {Servers: 1, ServersPerAddress: 9, RelayMbit: 1},
		lists.RefusalTooManyServers: {Servers: 9, ServersPerAddress: 1, RelayMbit: 1},
	} {
		t.Run(want.String(), func(t *testing.T) {
			_, url := start(t, limits)
			first := announce(t, url, "First", lists.Server{})
			awaitNames(t, url, "First")
			second := announce(t, url, "Second", lists.Server{})
			listtest.Until(t, "it is refused", func() bool { return errors.Is(second.Standings()[0].Err, lists.RefusedError{Refusal: want}) })
			first.Close()
			awaitNames(t, url, "Second")
		})
	}
}

func TestNamesStayTextOnThePage(t *testing.T) {
	_, url := start(t, listserver.Limits{})
	const name = `<script>alert(1)</script>"'&`
	invite := listtest.Invite(t, announce(t, url, name, lists.Server{}).Standings)
	announce(t, url, "Plain", lists.Server{})
	awaitNames(t, url, name, "Plain")
	for _, address := range []string{url.String(), url.String() + `/?q="'%26+<SCRIPT>`, invite.Link()} {
		_, page := fetch(t, address, "")
		if strings.Contains(strings.ToLower(page), "<script") || !strings.Contains(page, "&lt;script&gt;alert(1)") || !strings.Contains(page, invite.String()) {
			t.Errorf("%s:\n%s", address, page)
		}
		if all := address == url.String(); strings.Contains(page, "Plain") != all || all && !strings.Contains(page, `href="play/`+invite.Code.String()+`/"`) {
			t.Errorf("%s has the wrong rows or no link:\n%s", address, page)
		}
	}
}
