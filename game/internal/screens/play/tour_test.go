package play

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func TestAMatchAgainstBotsGoesRoundTheMapsAndKeepsItsPlayer(t *testing.T) {
	for _, mode := range []rules.Mode{rules.Deathmatch, rules.Bomb} {
		tuning := rules.DefaultTuning()
		tuning.SetLimits(mode, 1, 1, false)
		tuning.Round.WarmUp, tuning.Bomb.Freeze, tuning.Match.Results = 1, 1, rules.Second
		setup := fixtures.Skirmish(mode, tuning)
		file, err := arena.Encode(setup.Map)
		if err != nil {
			t.Fatal(err)
		}
		tour := &tour{first: &match.Match{Setup: setup, MapFile: file}, name: new(atomic.Pointer[string])}
		want := slices.DeleteFunc(arena.BuiltinNames(), func(name string) bool {
			_, err := match.Load(name, mode, 1)
			return err != nil
		})
		var got []string
		for at := setup; len(got) <= len(want); got = append(got, at.Map.Name) {
			at = tour.after(at).Setup
		}
		if !slices.Equal(got, append(want, setup.Map.Name)) {
			t.Errorf("%v went round %v", mode, got)
		}

		ctx, stop := context.WithCancel(t.Context())
		config := lab.Local(tour.first, 1, bot.Easy, secure.NewIdentity())
		config.RealTime, config.Ticks = false, 20*rules.Second
		var l *lab.Lab
		config.Server = func(c *server.Config) {
			c.Observers = append(c.Observers, server.Observer{Applied: func(_ *match.Turn, w *rules.World, _ []rules.Event) {
				if tour.follow(l, w); w.Setup != setup && len(l.Server().Players()) == 2 {
					stop()
				}
			}})
		}
		if l, err = lab.New(config); err != nil {
			t.Fatal(err)
		}
		l.Run(ctx)
		if played := l.Server().World().Setup; ctx.Err() == nil || played.Map.Name != want[0] || played.Mode != mode {
			t.Errorf("%v was followed by %v on %s, with %+v", mode, played.Mode, played.Map.Name, l.Server().Players())
		}
		stop()
		l.Close()
	}
}

func TestTheShelvesHoldEverythingForSaleOnceUnderTwoDigits(t *testing.T) {
	w := rules.NewWorld(fixtures.Skirmish(rules.Bomb, rules.DefaultTuning()))
	var got, want []rules.Order
	for _, shelf := range shelves(&w.Setup.Tuning, true) {
		if got = append(got, shelf.orders...); len(shelf.orders) == 0 || len(shelf.orders) > 9 {
			t.Errorf("%s has %d things", shelf.title, len(shelf.orders))
		}
	}
	for order := range rules.OrderCount {
		if _, icon, about := ware(order); w.Price(order) > 0 {
			if _, drawn := hud.Icons()[icon]; !drawn || about == "" {
				t.Errorf("%s lacks an icon or a description", icon)
			}
			want = append(want, order)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the shelves hold %v, and the shop sells %v", got, want)
	}
}
