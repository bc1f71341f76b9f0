package guess

import "hypersomnia/game/internal/sim/rules"

// EventSlack is how many ticks a rollback may move an event before it counts as another.
const EventSlack = 20

// Frame fills in the frame with which a client predicts the step after w:
// everybody else goes on holding what they held. A predicted world is the
// confirmed one of its basis, stepped with these frames.
func Frame(frame *rules.Frame, w *rules.World, me rules.PlayerID, own rules.Input) {
	*frame = rules.Frame{}
	for id := range rules.PlayerID(len(w.Players())) {
		frame.Inputs[id] = w.LastInput(id)
	}
	frame.Inputs[me] = own
}

// Predict rebuilds what a player's client showed: it steps w, a state that the client
// had confirmed, up to a tick. Own gives the player's input of each tick on the way, and
// see gets each step's events. It stops at the first error from own.
func Predict(w *rules.World, me rules.PlayerID, until rules.Tick, own func(rules.Tick) (rules.Input, error), see func([]rules.Event)) error {
	var frame rules.Frame
	for w.Tick() < until {
		input, err := own(w.Tick() + 1)
		if err != nil {
			return err
		}
		Frame(&frame, w, me, input)
		see(rules.Step(w, &frame))
	}
	return nil
}
