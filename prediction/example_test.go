package prediction_test

import (
	"fmt"
	"time"

	"hypersomnia/prediction"
)

// race is a game of two runners on a line. A frame holds their speeds.
type race struct{ places, speeds [2]int }

// runnerZero is the race as the first runner's client sees it.
type runnerZero struct{}

func (runnerZero) Confirm(r *race, speeds *[2]int) {
	r.speeds = *speeds
	r.places[0] += speeds[0]
	r.places[1] += speeds[1]
}
func (g runnerZero) Predict(r *race, speeds *[2]int)      { g.Confirm(r, speeds) }
func (runnerZero) Guess(speeds *[2]int, r *race, own int) { *speeds = [2]int{own, r.speeds[1]} }
func (runnerZero) Same(a, b *[2]int) bool                 { return *a == *b }
func (runnerZero) Copy(dst, src *race)                    { *dst = *src }

func ExamplePredictor() {
	var confirmed, predicted race
	p := prediction.NewPredictor(runnerZero{}, &confirmed, &predicted, 0, prediction.Limits{Depth: 60, Replay: 20})

	// The local player runs at once, three ticks ahead of the server.
	for range 3 {
		p.Advance(1)
	}
	fmt.Println(predicted.places)

	// The server says that the other runner set off in the first of them.
	p.Confirm(&[2]int{1, 2})
	depth, _ := p.Reconcile()
	fmt.Println(predicted.places, "after", depth, "ticks again")

	// The next tick is as guessed.
	p.Confirm(&[2]int{1, 2})
	_, rolledBack := p.Reconcile()
	fmt.Println(rolledBack)
	// Output:
	// [3 0]
	// [3 6] after 2 ticks again
	// false
}

func ExampleClock() {
	const period = 10 * time.Millisecond
	start := time.Unix(0, 0)
	clock := prediction.NewClock(period, 100, start)

	for now := start; now.Before(start.Add(time.Second)); now = now.Add(time.Millisecond) {
		if tick, _, ok := clock.Take(now); ok && tick > 100 {
			// The server's tick was 3 beyond the newest input that it had.
			ran := 103 + prediction.Tick(now.Sub(start)/period)
			clock.Report(ran, tick)
		}
	}
	tick, _, _ := clock.Take(start.Add(time.Second + period/2))
	fmt.Println("the clock has gained", tick-200, "ticks")
	// Output: the clock has gained 4 ticks
}

func ExampleLedger() {
	ledger := prediction.NewLedger[string](10)
	fmt.Println(ledger.Fresh("player 3, shot 1", 40)) // predicted
	fmt.Println(ledger.Fresh("player 3, shot 1", 42)) // moved by a rollback
	fmt.Println(ledger.Fresh("player 5, shot 9", 41)) // learnt of late
	fmt.Println(ledger.Fresh("player 3, shot 1", 42)) // confirmed
	// Output:
	// true
	// false
	// true
	// false
}
