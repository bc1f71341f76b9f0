package client

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

// Cause is why a prediction was wrong.
type Cause uint8

// The causes.
const (
	RemoteInput Cause = iota + 1 // somebody else did not go on holding what they held
	LateInput                    // the player's own input came too late, and the server made one up
	Command                      // somebody joined, left or changed sides
	Desync                       // the confirmed world itself was wrong
)

// String returns the cause in a few words.
func (c Cause) String() string {
	return [...]string{"", "remote input", "own late input", "command", "desync"}[c]
}

// Correction explains one rollback.
type Correction struct {
	// Tick is the first that was predicted wrongly.
	Tick  rules.Tick
	Cause Cause
	// Player is whose input or command it was, or rules.Nobody.
	Player rules.PlayerID
	// Entity and Field name what differed most tellingly at Tick, with both
	// values. Except for a desync, they need Config.Explain.
	Entity, Field        string
	Predicted, Confirmed string
	// Depth is how many ticks were simulated again.
	Depth int
	// Size is the furthest that the rollback moved a walker or a truck on the screen.
	Size fixed.Metres
	// moved is what went that far. It need not be the entity that differed first.
	moved entity
}

// String returns a line for a log.
func (c *Correction) String() string {
	text := fmt.Sprintf("tick %d: %s", c.Tick, c.Cause)
	if c.Player != rules.Nobody && c.Cause != LateInput {
		text += fmt.Sprintf(" of player %d", c.Player)
	}
	if c.Field != "" {
		text += fmt.Sprintf(": %s %s predicted %s, confirmed %s", c.Entity, c.Field, c.Predicted, c.Confirmed)
	}
	if c.Size == 0 {
		return text + fmt.Sprintf(" (%d ticks, nobody moved)", c.Depth)
	}
	return text + fmt.Sprintf(" (%d ticks, %s moved %.2f m)", c.Depth, c.moved, float64(c.Size)/float64(fixed.Metre))
}

// blame notes why a turn contradicts a guess. It is called before the turn is
// confirmed, and leaves what was predicted for that tick in the scratch world.
func (s *simulation) blame(turn *protocol.Turn, guess *rules.Frame, explain bool) {
	s.correction = Correction{Tick: turn.Tick, Cause: RemoteInput, Player: rules.Nobody}
	switch {
	case guess.Inputs[s.me] != turn.Frame.Inputs[s.me]:
		s.correction.Cause, s.correction.Player = LateInput, s.me
	case len(turn.Frame.Commands) > 0:
		s.correction.Cause, s.correction.Player = Command, turn.Frame.Commands[0].Player
	default:
		s.correction.Player = mostSurprising(guess, &turn.Frame)
	}
	if explain {
		s.scratch.CopyFrom(s.confirmed.Cosmos)
		rules.Step(s.scratch, guess)
	}
}

// mostSurprising prefers a player who moved or pressed something to one who only turned.
func mostSurprising(guess, truth *rules.Frame) rules.PlayerID {
	found := rules.Nobody
	for id, in := range truth.Inputs {
		guessed := guess.Inputs[id]
		if in.Move != guessed.Move || in.Buttons != guessed.Buttons {
			return rules.PlayerID(id)
		}
		if in != guessed && found == rules.Nobody {
			found = rules.PlayerID(id)
		}
	}
	return found
}

// blameDesync compares the confirmed world with the true one, which is in the scratch world.
func (s *simulation) blameDesync() {
	s.correction = Correction{Tick: s.desyncedAt, Cause: Desync, Player: rules.Nobody}
	s.correction.describe(s.confirmed, s.scratch)
}

// describe picks a difference: a place if any differs, since that is what shows.
func (c *Correction) describe(predicted, confirmed *rules.World) {
	const examined = 96
	found := cosmos.Diff(predicted.Cosmos, confirmed.Cosmos, examined)
	if len(found) == 0 {
		return
	}
	rank := func(d cosmos.Difference) (rank int) {
		if !strings.Contains(d.Field, "Pos.") {
			rank += 2
		}
		if entityOf(d, confirmed) != (entity{"player", int(c.Player)}) {
			rank++
		}
		return rank
	}
	d := slices.MinFunc(found, func(a, b cosmos.Difference) int { return rank(a) - rank(b) })
	c.Entity, c.Field = EntityName(d, confirmed), d.Store+"."+d.Field
	c.Predicted, c.Confirmed = d.A, d.B
}

// EntityName says what a difference between two worlds belongs to, such as "player 3".
func EntityName(d cosmos.Difference, w *rules.World) string { return entityOf(d, w).String() }

// entity is what a player would call the owner of a slot in a store.
type entity struct {
	kind   string
	number int
}

func (e entity) String() string { return fmt.Sprintf("%s %d", e.kind, e.number) }

func entityOf(d cosmos.Difference, w *rules.World) entity {
	if d.Store == "profiles" {
		return entity{"player", d.Slot}
	}
	if d.Store != "bodies" {
		return entity{strings.TrimSuffix(d.Store, "s"), d.Slot}
	}
	var body *physics.Body
	if d.Slot < w.Bodies.Slots() {
		_, body = w.Bodies.At(d.Slot)
	}
	switch {
	case body != nil && (body.Kind == rules.MetropolisBody || body.Kind == rules.ResistanceBody):
		return entity{"player", int(body.Owner)}
	case body != nil && body.Kind == rules.TruckBody:
		return entity{"truck", int(body.Owner)}
	default:
		return entity{"body", d.Slot}
	}
}

// places is where the players and trucks of a world are.
type places struct {
	tick    rules.Tick
	walking [rules.MaxPlayers]bool
	players [rules.MaxPlayers]fixed.Vec
	trucks  [rules.MaxTrucks]fixed.Vec
}

func (p *places) note(w *rules.World) {
	p.tick = w.Tick()
	for id := range rules.PlayerID(len(w.Players())) {
		p.walking[id] = w.Player(id).Status == rules.Walking
		p.players[id], _ = w.Place(id)
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		p.trucks[id] = w.TruckBody(id).Pos
	}
}

// moved returns what is furthest from its noted place, in a world of the same tick, and how far.
func (p *places) moved(w *rules.World) (furthest entity, most fixed.Metres) {
	if w.Tick() != p.tick {
		return entity{}, 0
	}
	compare := func(e entity, was, is fixed.Vec) {
		if was != is && is.Sub(was).Len() > most {
			furthest, most = e, is.Sub(was).Len()
		}
	}
	for id := range rules.PlayerID(len(w.Players())) {
		if pos, _ := w.Place(id); p.walking[id] && w.Player(id).Status == rules.Walking {
			compare(entity{"player", int(id)}, p.players[id], pos)
		}
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		compare(entity{"truck", int(id)}, p.trucks[id], w.TruckBody(id).Pos)
	}
	return furthest, most
}

// reconcile rolls the prediction back if it must, and says why.
func (c *Client) reconcile() {
	sim := c.seat.sim
	var before places
	before.note(sim.predicted)
	depth, rolledBack := sim.predictor.Reconcile()
	if rolledBack {
		tell(c, sim.confirmed, func(o *Observer) func(*rules.World) { return o.Rested })
	}
	// Without a cause, the confirmed world merely overtook the predicted one.
	if !rolledBack || sim.correction.Cause == 0 {
		return
	}
	sim.correction.Depth = depth
	sim.correction.moved, sim.correction.Size = before.moved(sim.predicted)
	c.view.Figures.RollbackTicks, c.view.Figures.CorrectionSize = depth, sim.correction.Size
	c.tally.rollbacks++
	c.tally.maxRollbackTicks = max(c.tally.maxRollbackTicks, depth)
	tell(c, &sim.correction, func(o *Observer) func(*Correction) { return o.Corrected })
	sim.correction = Correction{}
}
