package main

import (
	"hypersomnia/game/bench/rival"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
)

func packSnapshot(p *rival.Packet, m *wire.Snapshot) {
	packChanges(p, m.Run.Changes)
	p.Match, p.Tick, p.Hash, p.Ticks = uint32(m.Match), uint32(m.Tick), m.Hash, uint32(m.Run.Ticks)
	p.Match |= uint32(m.Span)<<3 | uint32(m.Received)<<6 // as one who cared for bytes would
	if m.Heard {
		p.Spare = 1 + uint32(m.Spare<<1^m.Spare>>31)
	}
}

func packInputs(p *rival.Packet, m *wire.Inputs) {
	packChanges(p, m.Changes)
	p.Match, p.Tick = uint32(m.Match)|uint32(m.Repeats)<<3|uint32(m.Rate)<<5, uint32(m.Tick)
}

// packChanges splits the players' records into the packet's arrays.
func packChanges(p *rival.Packet, changes []wire.Change) {
	p.ResetVT()
	var lagAt, moveAt, buttonAt, substitutedAt int
	for i := range changes {
		c := &changes[i]
		if p.Turns = append(p.Turns, c.Turn); c.What == wire.WhatAim {
			continue
		}
		gap := func(gaps *[]uint32, last *int) { *gaps, *last = append(*gaps, uint32(i-*last)), i }
		if lag := int8(protocol.Patch(match.Control{}, c).Lag); lag != 0 {
			gap(&p.LagGaps, &lagAt)
			p.Lags = append(p.Lags, int32(lag))
		}
		if c.Moves {
			gap(&p.MoveGaps, &moveAt)
			p.Moves = append(p.Moves, uint32(c.Move))
		}
		if c.Presses {
			gap(&p.ButtonGaps, &buttonAt)
			p.Buttons = append(p.Buttons, uint32(c.Buttons))
		}
		if c.Substituted {
			gap(&p.SubstitutedGaps, &substitutedAt)
		}
	}
}

// unpackChanges returns records with the same effect as those that were packed. It trusts the packet.
func unpackChanges(changes []wire.Change, p *rival.Packet) []wire.Change {
	changes = changes[:0]
	for _, turn := range p.Turns {
		changes = append(changes, wire.Change{Turn: turn})
	}
	each := func(gaps []uint32, set func(c *wire.Change, i int)) {
		at := uint32(0)
		for i, gap := range gaps {
			at += gap
			changes[at].What = wire.WhatOther
			set(&changes[at], i)
		}
	}
	each(p.LagGaps, func(c *wire.Change, i int) { c.Lag = p.Lags[i] })
	each(p.MoveGaps, func(c *wire.Change, i int) { c.Moves, c.Move = true, uint8(p.Moves[i]) })
	each(p.ButtonGaps, func(c *wire.Change, i int) { c.Presses, c.Buttons = true, uint8(p.Buttons[i]) })
	each(p.SubstitutedGaps, func(c *wire.Change, _ int) { c.Substituted = true })
	return changes
}
