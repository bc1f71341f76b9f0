package determinismview_test

import (
	"testing"

	"hypersomnia/game/internal/present/window/windowtest"
)

func TestYourKeysReachTheCosmoiAndADivergenceClosesTheWindow(t *testing.T) {
	args := []string{"determinism", "--map", "arena", "--bots", "3"}
	g := windowtest.Start(t, windowtest.Options{Args: args})
	g.Hold("d", func() { g.Wait("the cosmoi agree", "move_x=2") })
	g.Shot("determinism")
	g.Key("Escape")
	if code := g.Exit(); code != 0 {
		t.Errorf("with no fault, the exit code is %d", code)
	}

	g = windowtest.Start(t, windowtest.Options{Args: append(args, "--fault", "desync@30"), Binary: g.Binary})
	if code := g.Exit(); code != 1 || len(g.Logged("diverged at step 30")) == 0 {
		t.Errorf("with a fault, the exit code is %d", code)
	}
}
