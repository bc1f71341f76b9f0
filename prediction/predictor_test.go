package prediction_test

import (
	"math/rand/v2"
	"testing"

	"hypersomnia/prediction"
)

type countedRace struct {
	runnerZero
	predicted int
}

func (g *countedRace) Predict(r *race, speeds *[2]int) {
	g.predicted++
	g.runnerZero.Predict(r, speeds)
}

func TestThePredictionIsAlwaysItsBasisSteppedWithGuesses(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		limits := prediction.Limits{Depth: 1 + random.IntN(30), Replay: 1 + random.IntN(8)}
		var confirmed, predicted race
		p := prediction.NewPredictor(runnerZero{}, &confirmed, &predicted, 0, limits)
		truths, own := []race{{}}, map[prediction.Tick]int{}
		for range 200 {
			for range random.IntN(3) * random.IntN(3) {
				frame := [2]int{own[prediction.Tick(len(truths))], confirmed.speeds[1]}
				if random.IntN(4) == 0 {
					frame[random.IntN(2)] = random.IntN(5)
				}
				p.Confirm(&frame)
				truths = append(truths, confirmed)
			}
			p.Reconcile()
			input := random.IntN(5)
			p.Advance(input)
			own[p.Head()] = input

			want := truths[p.Basis()]
			for tick := p.Basis() + 1; tick <= min(p.Head(), p.Basis()+prediction.Tick(limits.Depth)); tick++ {
				runnerZero{}.Confirm(&want, &[2]int{own[tick], want.speeds[1]})
			}
			if predicted != want {
				t.Fatalf("seed %d: tick %d on basis %d is %v, want %v", seed, p.Head(), p.Basis(), predicted, want)
			}
		}
	}
}

func TestDeepRollbacksComeLessOften(t *testing.T) {
	const depth, ticks, replay = 90, 1000, 20
	game := &countedRace{}
	var confirmed, predicted race
	p := prediction.NewPredictor(game, &confirmed, &predicted, 0, prediction.Limits{Depth: 128, Replay: replay})
	for range depth {
		p.Advance(0)
	}
	game.predicted = 0
	for tick := range ticks {
		p.Confirm(&[2]int{0, tick + 1})
		p.Reconcile()
		p.Advance(0)
		if behind := prediction.Tick(tick+1) - p.Basis(); behind > depth/replay+1 {
			t.Fatalf("a rollback was put off for %d ticks", behind)
		}
	}
	if most := ticks*(replay+1) + 128; game.predicted > most {
		t.Errorf("%d steps, want at most %d", game.predicted, most)
	}
}

func TestALedgerForgetsWhatCannotComeAgain(t *testing.T) {
	ledger := prediction.NewLedger[int](5)
	ledger.Fresh(1, 10)
	ledger.Fresh(2, 12)
	ledger.Forget(16)
	if !ledger.Fresh(1, 10) || ledger.Fresh(2, 16) {
		t.Error("it should have forgotten the event of tick 10, and only that")
	}
	if !ledger.Fresh(2, 22) {
		t.Error("an ID that recurs beyond the slack is a new event")
	}
}
