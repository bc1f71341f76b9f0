package app_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
)

// testList goes from the main menu through a list into a match, where a vote changes the map.
func testList(t *testing.T, begin start, binary string) {
	_, list := listtest.Start(t, listserver.Options{})
	// Quick play would choose this one for its people, but for the search.
	decoy := listtest.Status("Decoy")
	decoy.People = 5
	listtest.Simulate(t, listtest.Listen(t, "127.0.0.1"), lists.Server{Lists: []lists.URL{list}}, decoy)

	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "server.toml"), []byte("name = 'Night owls'\nrotation = ['arena', 'town']\nrecord = false"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), binary, "server", "--listen", "127.0.0.1:0", "--list", list.String())
	server.Env = []string{"HYPERSOMNIA_HOME=" + home}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's end has killed it
	var invite string
	listtest.Until(t, "both are listed", func() bool {
		listing, _ := list.Servers(t.Context())
		if len(listing.Servers) == 2 {
			invite = lists.Invite{Code: listing.Servers[1].Code, List: list}.String()
		}
		return invite != ""
	})

	g := begin(t, "name = 'Ann'")
	g.Click("Join")
	g.Click("Lists")
	g.Click("URL")
	g.Enter(list.Short())
	g.Click("Back")
	g.Shot("join")
	g.Click("Search")
	g.Type("owls")
	g.Click("Quick play")
	g.WaitScreen("team")
	g.Key("Return")

	if saved := settings.Open(filepath.Join(g.Home, "settings.toml")); !slices.Equal(saved.Lists, []string{list.String()}) || !slices.Equal(saved.Recent, []string{invite}) {
		t.Errorf("the lists are %q, and the recent servers %q", saved.Lists, saved.Recent)
	}

	// A second player calls a vote, which takes both of them to pass.
	otherHome := t.TempDir()
	other := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), binary, args...)
		command.Env = []string{"HYPERSOMNIA_HOME=" + otherHome}
		return command
	}
	playing := other("connect", invite, "--headless", "--no-record", "--name", "Bob")
	if err := playing.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = playing.Wait() })
	listtest.Until(t, "the vote is called", func() bool {
		_, err := os.Stat(filepath.Join(otherHome, "identity.key"))
		return err == nil && other("admin", invite, "votemap", "town").Run() == nil
	})
	g.Wait("msg=vote", "Play town (deathmatch)?")
	g.Shot("vote")
	g.Key("F1")
	g.Wait("msg=playing", "map=town")
}
