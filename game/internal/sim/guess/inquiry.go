package guess

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// NotableSilence is the shortest wait for a turn that jitter and a low send rate don't explain.
const NotableSilence rules.Tick = 8

// Inquiry finds out what each of one player's rollbacks moved, and why. It uses
// nothing that a recording lacks, so a replay comes to the same conclusions as the client.
//
// In each frame, call Turn for the turns that were confirmed, and then Confirmed. Call Look before a rollback, and Conclude after it.
type Inquiry struct {
	Me rules.PlayerID

	inputs             [rules.MaxPlayers]rules.Input // of the last turn
	confirmed, heardAt rules.Tick                    // the confirmed tick, and the newest input's when that came
	catchingUp         bool
	lapse              lapse // the last that there was

	before places
	head   rules.Tick
	clues  clues
}

// lapse is a time without news, because none came or because the client didn't look.
type lapse struct {
	silence rules.Tick
	stall   bool
}

// clues is what has happened since the last rollback. Players count from 1, so that 0 is none.
type clues struct {
	lapse
	late                      int
	commanded, acted, changed int
}

// Turn takes a confirmed frame, and the player's own input as it was sent.
func (q *Inquiry) Turn(truth *rules.Frame, sent rules.Input) {
	c := &q.clues
	if truth.Inputs[q.Me] != sent {
		c.late++
	}
	if len(truth.Commands) > 0 && c.commanded == 0 {
		c.commanded = int(truth.Commands[0].Player) + 1
	}
	for id := 0; id < rules.MaxPlayers && c.acted == 0; id++ {
		if was, is := q.inputs[id], truth.Inputs[id]; was != is && id != int(q.Me) {
			if c.changed = id + 1; was.Move != is.Move || was.Buttons != is.Buttons {
				c.acted = id + 1
			}
		}
	}
	q.inputs = truth.Inputs
}

// Suspect returns the player who did most to upset the guesses since the last rollback, or rules.Nobody.
func (q *Inquiry) Suspect() rules.PlayerID {
	if q.clues.late > 0 {
		return q.Me
	}
	return q.stranger()
}

// stranger prefers a player who moved or pressed something to one who only turned.
func (q *Inquiry) stranger() rules.PlayerID {
	if q.clues.commanded != 0 {
		return rules.PlayerID(q.clues.commanded - 1)
	}
	return rules.PlayerID(q.clues.changed - 1)
}

// Look takes the world on the screen before a rollback.
func (q *Inquiry) Look(predicted *rules.World) { q.before.note(predicted, q.Me) }

// Dismiss passes over a rollback.
func (q *Inquiry) Dismiss() { q.clues = clues{} }

// Confirmed takes the confirmed tick, and that of the newest input.
func (q *Inquiry) Confirmed(confirmed, head rules.Tick) {
	if q.head = head; confirmed == q.confirmed {
		return
	}
	waited, many := head-min(q.heardAt, head), confirmed-q.confirmed >= NotableSilence
	switch {
	case q.heardAt == 0:
		many = true
	case q.catchingUp && q.lapse.silence == 0:
		// The inputs that were owed after a stall, or on joining, were made in no time.
		q.lapse.stall = q.lapse.stall && many
	case waited >= NotableSilence:
		q.lapse = lapse{silence: waited}
	case !many || !q.catchingUp:
		q.lapse = lapse{stall: many}
	}
	q.confirmed, q.heardAt, q.catchingUp = confirmed, max(head, 1), many
	q.clues.silence, q.clues.stall = max(q.clues.silence, q.lapse.silence), q.clues.stall || q.lapse.stall
}

// Conclude completes a correction from the world after the rollback. It keeps a Cause of Desync.
func (q *Inquiry) Conclude(c *Correction, predicted *rules.World, depth int) {
	c.Tick, c.Depth, c.Silence, c.Late = q.head, depth, q.clues.silence, q.clues.late
	c.Own, c.Remote = q.before.jumps(predicted, q.Me)
	c.Own.Cause, c.Remote.Cause = q.causes(c.Cause == Desync)
	if c.Jump = c.Own; c.Remote.Size > c.Own.Size {
		c.Jump = c.Remote
	}
	switch {
	case c.Cause == LateInput:
		c.Player = q.Me
	case c.Cause == RemoteInput && c.Moved.Kind == "player" && c.Moved.Number != int(q.Me):
		c.Player = rules.PlayerID(c.Moved.Number)
	case c.Cause == RemoteInput || c.Cause == Command:
		c.Player = q.stranger()
	default:
		c.Player = rules.Nobody
	}
	q.Dismiss()
}

// causes blames the rarest thing that happened. A late input moves its own player, and a silence everybody else.
func (q *Inquiry) causes(desync bool) (own, remote Cause) {
	switch c := &q.clues; {
	case desync:
		return Desync, Desync
	case c.stall:
		return Stall, Stall
	case c.silence > 0:
		remote = Silence
	case c.commanded != 0:
		remote = Command
	case c.changed == 0 && c.late > 0:
		remote = LateInput
	default:
		remote = RemoteInput
	}
	if q.clues.late > 0 {
		return LateInput, remote
	}
	return remote, remote
}

// places is where the players and trucks of a world are.
type places struct {
	walking [rules.MaxPlayers]bool
	players [rules.MaxPlayers]fixed.Vec
	trucks  [rules.MaxTrucks]fixed.Vec
	ridden  Entity // by the player, if they ride
}

func (p *places) note(w *rules.World, me rules.PlayerID) {
	clear(p.walking[:])
	for id := range rules.PlayerID(len(w.Players())) {
		p.walking[id] = w.Player(id).Status == rules.Walking
		p.players[id], _ = w.Place(id)
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		p.trucks[id] = w.TruckBody(id).Pos
	}
	if p.ridden = (Entity{}); w.Player(me).Status == rules.Riding {
		p.ridden = Entity{"truck", int(w.Player(me).Truck)}
	}
}

// jumps measures from the noted places. The world is of a later tick if the prediction had stopped at its greatest depth.
func (p *places) jumps(w *rules.World, me rules.PlayerID) (own, remote Jump) {
	compare := func(e Entity, was, is fixed.Vec) {
		if was == is {
			return
		}
		largest := &remote
		if e == p.ridden || e == (Entity{"player", int(me)}) {
			largest = &own
		}
		if size := is.Sub(was).Len(); size > largest.Size {
			largest.Size, largest.Moved = size, e
		}
	}
	for id := range rules.PlayerID(len(w.Players())) {
		if pos, _ := w.Place(id); p.walking[id] && w.Player(id).Status == rules.Walking {
			compare(Entity{"player", int(id)}, p.players[id], pos)
		}
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		compare(Entity{"truck", int(id)}, p.trucks[id], w.TruckBody(id).Pos)
	}
	return own, remote
}
