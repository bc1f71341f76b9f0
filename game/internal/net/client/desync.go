package client

import (
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

// checkHash compares the confirmed world, just stepped, with the server's.
func (w *worlds) checkHash() {
	w.meter.Start(profile.Hash)
	w.tally.ConfirmedTick, w.tally.confirmedHash = w.confirmed.Tick(), w.confirmed.Hash()
	w.meter.Stop()
	if checker := &w.seat.checker; checker.Check(w.tally.confirmedHash) {
		w.reportDesync(rules.Tick(checker.Agreed()), w.confirmed.Tick())
	}
}

func (w *worlds) reportDesync(agreed, noticed rules.Tick) {
	w.tally.Desyncs++
	w.tally.Unrepaired = true
	w.log.Warn("desync: the confirmed world differs from the server's", "tick", noticed)
	tell(w.shared, agreed, func(o *Observer) func(rules.Tick) { return o.Desynced })
}

// repair replaces the confirmed world if a state from the server shows it to be wrong.
func (w *worlds) repair(states *stateReceiver, state *arrivedState) (repaired bool, err error) {
	if err := states.decode(w.scratch, state); err != nil {
		return false, err
	}
	checker := &w.seat.checker
	agreed, known := rules.Tick(checker.Agreed()), checker.Desync() != 0
	repaired, err = checker.Repair(prediction.Tick(state.tick), w.scratch.Hash(), func(tick prediction.Tick) uint64 {
		rules.Step(w.scratch, &w.turns.Get(tick).Frame)
		return w.scratch.Hash()
	})
	if !repaired {
		return false, err
	}
	if !known {
		w.reportDesync(agreed, state.tick)
	}
	w.correction = Correction{First: agreed + 1, Jump: guess.Jump{Cause: guess.Desync}, Player: rules.Nobody}
	describe(&w.correction, w.confirmed, w.scratch)
	w.confirmed.CopyFrom(w.scratch.Cosmos)
	w.predictor.Invalidate()
	took := max(w.confirmed.Tick()-agreed, 1)
	w.tally.confirmedHash, w.tally.Unrepaired = w.confirmed.Hash(), false
	w.tally.MaxRepairTicks = max(w.tally.MaxRepairTicks, took)
	w.log.Info("desync repaired", "tick", w.confirmed.Tick(), "after_ticks", took)
	tell(w.shared, w.confirmed, func(o *Observer) func(*rules.World) { return o.Repaired })
	return true, nil
}
