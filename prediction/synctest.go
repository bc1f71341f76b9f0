package prediction

import "fmt"

// SyncTest checks that a game survives rollbacks, with no network. It plays the
// frames straight through. Then it plays them again, and at every tick makes a wrong
// prediction, rolls back, and predicts depth ticks with the true frames. Every hash
// must be that of the straight run. So it finds state that Copy leaves out, and steps
// that depend on anything but their state and frame, such as a global or a map's order.
func SyncTest[State, Frame, Input any](game Game[State, Frame, Input], initial func() State, hash func(State) uint64, frames []Frame, depth int) error {
	straight, want := initial(), make([]uint64, len(frames))
	for i := range frames {
		game.Confirm(straight, &frames[i])
		want[i] = hash(straight)
	}
	confirmed, predicted := initial(), initial()
	var guess Frame
	var idle Input
	for basis := range frames {
		game.Guess(&guess, predicted, idle)
		game.Predict(predicted, &guess)
		game.Copy(predicted, confirmed)
		for i := basis; i < min(basis+depth, len(frames)); i++ {
			if game.Predict(predicted, &frames[i]); hash(predicted) != want[i] {
				return fmt.Errorf("after a rollback to tick %d, tick %d differs from a straight run", basis, i+1)
			}
		}
		if game.Confirm(confirmed, &frames[basis]); hash(confirmed) != want[basis] {
			return fmt.Errorf("tick %d differs between two straight runs", basis+1)
		}
	}
	return nil
}
