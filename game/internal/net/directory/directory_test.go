package directory

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/secure"
)

// answering starts a socket that answers status queries.
func answering(t *testing.T, status discovery.Status) netip.AddrPort {
	host, err := enet.Listen(enet.Config{Addr: netip.MustParseAddrPort("127.0.0.1:0")})
	if err != nil || host.SetStatus(status.Bytes()) != nil {
		t.Fatal(err)
	}
	go func() {
		defer host.Close()
		for t.Context().Err() == nil {
			host.Poll(10 * time.Millisecond)
		}
	}()
	return host.Addr()
}

func TestEachServerHasOneRowWhereverItIsFound(t *testing.T) {
	_, first := listtest.Start(t, listserver.Options{Interval: 3 * time.Second})
	_, second := listtest.Start(t, listserver.Options{Interval: 3 * time.Second})
	stopped, dead := listtest.Start(t, listserver.Options{})
	stopped.Close()
	simulate := func(s lists.Server, status discovery.Status) lists.Invite {
		s.Interval = 3 * time.Second
		return listtest.Invite(t, listtest.Simulate(t, listtest.Listen(t, "127.0.0.1"), s, status).Standings)
	}
	id, everywhere := secure.NewIdentity(), listtest.Status("Every\x1b\u202ewhere")
	nearby := answering(t, everywhere)
	simulate(lists.Server{Identity: id, Place: "here", Lists: []lists.URL{first, second}}, everywhere)
	everywhere.Name = "Impostor"
	simulate(lists.Server{Lists: []lists.URL{second}}, everywhere)
	hidden := simulate(lists.Server{Lists: []lists.URL{first}, Unlisted: true}, listtest.Status("Hidden"))
	gone, silent := lists.Invite{List: first}, listtest.Listen(t, "127.0.0.1").Addr()

	search := Search{
		Lists: []lists.URL{first, dead, second}, LAN: []netip.AddrPort{nearby}, Wait: 600 * time.Millisecond,
		Favourites: []string{hidden.Link(), "no good", silent.String()}, Recent: []string{nearby.String(), gone.String(), hidden.String()},
	}
	want := []string{
		"Everywhere 1011 3 measured", "Hidden 1100 2 estimated", "Impostor 0001 1 estimated",
		"no answer 0100 1 none", "not an address 0100 1 none", "not running 1000 1 none",
	}
	var result Result
	listtest.Until(t, "all are found", func() bool {
		result = search.Run(t.Context(), nil)
		var got []string
		for _, s := range (View{Sort: ByName}).Apply(result.Servers) {
			ping := map[bool]string{true: "estimated", false: "measured"}[s.Estimated]
			if s.Ping == 0 {
				ping = "none"
			}
			got = append(got, fmt.Sprintf("%s%s %04b %d %s", s.Name, s.Silence, s.Sources, len(s.Addresses), ping))
		}
		t.Log(got)
		return slices.Equal(got, want)
	})
	if s := (View{Source: Local}).Apply(result.Servers)[0]; s.Addresses[0] != nearby.String() || s.Fingerprint != id.Public().Fingerprint() {
		t.Errorf("want the near address, with the list's fingerprint: %+v", s)
	}
	if r := result.Lists; r[0].Servers != 1 || r[1].Err == nil || r[2].Servers != 2 {
		t.Errorf("the lists' reports are %+v", r)
	}
}

func table() []Server {
	row := func(name, mode string, people uint8, pingMS int, change func(*Server)) Server {
		s := Server{Status: listtest.Status(name), Addresses: []string{name}, Sources: Listed, Ping: time.Duration(pingMS) * time.Millisecond}
		if s.Mode, s.People = mode, people; change != nil {
			change(&s)
		}
		return s
	}
	return []Server{
		{Silence: "no answer", Addresses: []string{"silent"}, Sources: Favourite},
		row("empty", "raid", 0, 5, func(s *Server) { s.Sources = Local | Favourite }),
		row("Far", "ffa", 12, 250, nil),
		row("full", "deathmatch", 16, 10, nil),
		row("Good", "deathmatch", 4, 60, nil),
		row("locked", "deathmatch", 8, 11, func(s *Server) { s.Password = true }),
		row("old", "deathmatch", 9, 0, func(s *Server) { s.Protocol++ }),
	}
}

func TestViewSortsAndFilters(t *testing.T) {
	for view, want := range map[View]string{
		{}:                                 "empty full Far old locked Good silent",
		{Sort: ByPeople}:                   "full Far old locked Good empty silent",
		{Sort: ByName, Reversed: true}:     "old locked Good full Far empty silent",
		{Sort: ByPing}:                     "empty full locked Good Far old silent",
		{Source: Favourite}:                "empty silent",
		{Text: " DEATH oo "}:               "Good",
		{Text: "free for all"}:             "Far",
		{Joinable: true, NoPassword: true}: "empty Far Good",
		{WithPeople: true, Text: "raid"}:   "",
	} {
		var got []string
		for _, s := range view.Apply(table()) {
			got = append(got, s.Addresses[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+v shows %v", view, got)
		}
	}
}

func TestQuickPlayPrefersPeopleWithinReach(t *testing.T) {
	rows := View{}.Apply(table())
	for _, want := range []string{"Good", "empty", "Far"} {
		best := QuickPlay(rows)
		if best == nil || best.Name != want {
			t.Fatalf("picked %+v, want %s", best, want)
		}
		rows = slices.DeleteFunc(rows, func(s *Server) bool { return s == best })
	}
	if best := QuickPlay(rows); best != nil {
		t.Errorf("picked %+v", best)
	}
}

func TestPublicListCannotAimQueriesAtThePlayersNetwork(t *testing.T) {
	list := netip.MustParseAddr("192.0.2.1")
	for server, want := range map[string]bool{
		"198.51.100.7": true, "127.0.0.1": false, "10.0.0.1": false, "169.254.0.1": false, "224.0.0.1": false, "255.255.255.255": false, "0.0.0.0": false,
	} {
		if mayPing(netip.MustParseAddr(server), list) != want {
			t.Errorf("%s: want %v", server, want)
		}
	}
}
