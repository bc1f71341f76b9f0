package play

import (
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/controls"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func TestPlayerStaysConnectedAndStillWhileDrawingIsBlocked(t *testing.T) {
	m, err := match.Load("arena", rules.Deathmatch, 1)
	if err != nil {
		t.Fatal(err)
	}
	c := &connection{Feed: &viewport.Feed{Viewport: &viewport.Viewport{Stage: scene.NewStage()}}}
	config := lab.Local(m, 0, bot.Easy, secure.NewIdentity())
	config.Client = func(_ int, own *client.Config) { c.configure(own, func(at time.Time) time.Time { return at }) }
	l, err := lab.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	play := func(ticks rules.Tick, lastFrame time.Time) rules.Player {
		c.player.Set(lastFrame, controls.Intent{Input: rules.Input{Move: rules.MoveOf(2, 0), Buttons: rules.Fire}})
		for range ticks {
			l.Step()
		}
		return *l.Server().World().Player(0)
	}

	// A frame dated ahead stays fresh however slowly this runs, and one dated back is a blocked window's last.
	if p := play(rules.Second, time.Now().Add(time.Hour)); p.Shots == 0 {
		t.Fatal("held keys did not reach the server")
	}
	before := play(rules.Second, time.Now().Add(-time.Second))
	after := play(30*rules.Second, time.Now().Add(-time.Second))
	if state, _ := c.Read(); !state.Seated || after.Input != (rules.BaseInput{Aim: after.Input.Aim}) || after.Shots != before.Shots {
		t.Fatalf("the client is %v, holds %+v and fired %d more", state.Status, after.Input, after.Shots-before.Shots)
	}
}
