package recording

import (
	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// markedCentimetres is the least correction that earns a mark on the timeline.
const markedCentimetres = 5

// ClientWriter records one client's predictions of one match.
type ClientWriter struct {
	m      *MatchWriter
	number uint8

	steps  *stepBatch // nil while there is none to write
	period int
	last   Step
	begun  bool

	rolledBack, astray bool
	detour             *rules.World // what the next step rests on, if the match track doesn't hold it
	detourTick         rules.Tick   // of the last one that was written
	// overlap is where an earlier seat's clock had got to, if the client has joined again behind that.
	overlap rules.Tick
}

// Client returns the writer of a client's track, by its number below MaxClients.
// A session has client 0 alone.
func (m *MatchWriter) Client(number int) *ClientWriter {
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	for _, c := range m.clients {
		if int(c.number) == number {
			return c
		}
	}
	c := &ClientWriter{m: m, number: uint8(number)}
	m.clients = append(m.clients, c)
	return c
}

// holds reports whether the match track has a state.
func (m *MatchWriter) holds(world *rules.World) bool {
	tick := world.Tick()
	return tick <= m.tick && m.tick-tick < match.History && m.hashes[tick%match.History] == uint32(world.Hash())
}

// RestOn records that the client has made its prediction anew from confirmed:
// at its seat, and at each rollback.
func (c *ClientWriter) RestOn(confirmed *rules.World) {
	c.m.w.mu.Lock()
	defer c.m.w.mu.Unlock()
	c.rolledBack, c.astray, c.detour = true, !c.m.holds(confirmed), nil
	if c.astray {
		c.detour = confirmed.Clone()
	}
}

// Step records a tick of the client's clock. It sets RolledBack and Astray
// itself. The client's confirmed state is passed as basis if the prediction
// rests on it, and otherwise basis is nil.
func (c *ClientWriter) Step(step Step, basis *rules.World) {
	m := c.m
	m.w.mu.Lock()
	defer m.w.mu.Unlock()
	if m.ended || c.begun && step.Tick <= c.last.Tick {
		c.overlap = c.last.Tick
		return
	}
	if step.Tick != c.last.Tick+1 || step.Player != c.last.Player {
		c.flush()
	}
	if c.astray && basis != nil {
		if m.holds(basis) {
			c.astray = false
		} else if c.detour == nil && basis.Tick() >= c.detourTick+rules.Second {
			c.detour = basis // a fresh one keeps seeking cheap
		}
	}
	if c.detour != nil {
		m.queueState(c.header(detourChunk, step.Tick), c.detour)
		c.detourTick = c.detour.Tick()
	}
	step.RolledBack, step.Astray = c.rolledBack, c.astray
	if c.rolledBack, c.detour = false, nil; step.Basis < c.overlap {
		// The inputs that this prediction rests on are not in the track, so it has the confirmed state in its place.
		step.Predicted, step.Hash, step.RolledBack, step.Astray = step.Basis, m.hashes[step.Basis%match.History], true, false
		c.rolledBack = true
	}
	m.reach(step.Tick)
	if c.steps == nil {
		c.period = m.w.sweeps
		c.steps = &stepBatch{Steps: stored.Steps{Player: byte(step.Player), Steps: make([]stored.Step, 0, chunkTicks)}}
	}
	c.steps.add(&step)
	c.last, c.begun = step, true
	if len(c.steps.Steps.Steps) == chunkTicks {
		c.flush()
	}
}

func (c *ClientWriter) header(k kind, tick rules.Tick) header {
	h := c.m.header(k, tick)
	h.track = c.number
	return h
}

func (c *ClientWriter) flush() {
	if c.steps == nil {
		return
	}
	steps := &c.steps.Steps
	h := c.header(stepsChunk, c.last.Tick-rules.Tick(len(steps.Steps))+1)
	h.count = uint16(len(steps.Steps))
	if hasExtras(c.m.terms.Tuning) {
		c.m.w.queueMessage(h, &stored.Steps2{Base: *steps, Extras: c.steps.extras.changes})
	} else {
		c.m.w.queueMessage(h, steps)
	}
	c.steps = nil

	mark, at := Note{Kind: Correction, Player: c.last.Player, Target: rules.Nobody}, h.tick
	for i, s := range steps.Steps {
		if s.Correction > mark.Amount {
			mark.Amount, at = s.Correction, h.tick+uint32(i)-1 // the last tick that was shown wrongly
		}
	}
	if mark.Amount >= markedCentimetres {
		c.m.w.queueNotes(c.header(marksChunk, rules.Tick(at)), []stored.Note{encodeNote(&mark, at)})
	}
}
