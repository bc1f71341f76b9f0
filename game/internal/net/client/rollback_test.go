package client

import (
	"slices"
	"testing"

	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

func TestTheGamePassesTheSyncTest(t *testing.T) {
	setup := fixtures.Fight()
	initial := func() *rules.World { return rules.NewWorld(setup) }
	game := &worlds{shared: &shared{}, seat: &seat{}, events: newEventFeed(0, &Hits{})}
	frames := fixtures.Record(initial(), 5*rules.Second)
	if err := prediction.SyncTest(game, initial, (*rules.World).Hash, frames, 4); err != nil {
		t.Error(err)
	}
	if !slices.ContainsFunc(game.events.shown, func(e rules.Event) bool { return e.Kind == rules.Hit }) {
		t.Error("nobody was hit, so the test proves little")
	}
}
