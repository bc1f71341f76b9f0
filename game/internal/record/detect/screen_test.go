package detect

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/botmatch"
	"hypersomnia/game/internal/sim/rules"
)

// The detectors' cheap reckoning is held against a real rollback, as a client with 200 ms of lag would make.
func TestTheRebuiltScreenIsNearWhatAClientPredicts(t *testing.T) {
	const lag = 12
	arenaMap, _, err := arena.Load("arena")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := rules.NewSetup(arenaMap, rules.Deathmatch, 1, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	m, past, client := botmatch.New(setup, botmatch.Mixed(8)), &history{setup: setup}, rules.NewWorld(setup)
	var rebuiltError, truthError fixed.Metres
	for range 300 {
		m.Play(1)
		past.add(m.World)
		client.CopyFrom(m.World.Cosmos)
		var guess rules.Frame
		for i := range client.Players() {
			guess.Inputs[i] = client.LastInput(rules.PlayerID(i))
		}
		for range lag {
			m.Play(1)
			past.add(m.World)
			rules.Step(client, &guess)
		}
		for i, p := range client.Players() {
			if id := rules.PlayerID(i); p.Status == rules.Walking && m.World.Player(id).Body == p.Body {
				shown, _ := client.Place(id)
				truth, _ := m.World.Place(id)
				rebuilt, _ := past.predicted(id, past.last-lag)
				rebuiltError, truthError = rebuiltError+rebuilt.Sub(shown).Len(), truthError+truth.Sub(shown).Len()
			}
		}
	}
	if rebuiltError > truthError/2 {
		t.Errorf("the rebuilt screens are %.0f m off in all, and the true world %.0f m", rebuiltError.Float(), truthError.Float())
	}
}
