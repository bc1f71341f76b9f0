package draft

import (
	"errors"
	"time"

	"hypersomnia/game/internal/sim/arena"
)

// AutosaveEvery is the least time between two autosaves.
const AutosaveEvery = 10 * time.Second

// Keeper checks and autosaves a draft in the background, between its steps.
// Its methods are for the draft's goroutine.
type Keeper struct {
	// Problems are from the last check that finished.
	Problems []arena.Problem

	draft    *Draft
	autosave Autosave
	mirror   mirror
	working  chan report // nil while no goroutine has the mirror

	checked, kept uint64 // revisions of the draft
	everChecked   bool
	keptAt        time.Time
	onDisk        bool
}

type report struct {
	revision uint64
	problems []arena.Problem
	err      error
}

// NewKeeper returns a keeper that autosaves d to the given place.
func NewKeeper(d *Draft, autosave Autosave) *Keeper {
	return &Keeper{draft: d, autosave: autosave, onDisk: d.Unsaved()}
}

// Checked reports whether any check has finished.
func (k *Keeper) Checked() bool { return k.everChecked }

// current reports whether Problems describe the map as it is now.
func (k *Keeper) current() bool { return k.everChecked && k.checked == k.draft.revision }

// Tick collects finished work and starts what is due, without waiting. Its
// error is that of an autosave, which will be tried again.
func (k *Keeper) Tick(now time.Time) error {
	if k.working != nil {
		if len(k.working) == 0 {
			return nil
		}
		return k.Wait()
	}
	d := k.draft
	if k.onDisk && !d.Unsaved() {
		k.onDisk = false
		return k.autosave.Remove()
	}
	keep := d.Unsaved() && (k.kept != d.revision || !k.onDisk) && now.Sub(k.keptAt) >= AutosaveEvery
	if d.history.open != nil || k.current() && !keep {
		return nil
	}
	if keep {
		k.kept, k.keptAt, k.onDisk = d.revision, now, true
	}
	k.mirror.follow(d.Map)
	working, m, autosave, path, revision := make(chan report, 1), &k.mirror.Map, k.autosave, d.Path, d.revision
	k.working = working
	go func() {
		r := report{revision: revision}
		if keep {
			r.err = autosave.write(m, path)
		}
		r.problems = arena.Check(m)
		working <- r
	}()
	return nil
}

// Wait waits for the work in the background, if there is any, and returns its error.
func (k *Keeper) Wait() error {
	if k.working == nil {
		return nil
	}
	r := <-k.working
	k.working, k.Problems, k.checked, k.everChecked = nil, r.problems, r.revision, true
	if r.err != nil {
		k.kept = 0
	}
	return r.err
}

// Close ends the keeping. Unsaved work is left to be recovered, unless its maker chose to discard it.
func (k *Keeper) Close(discard bool) error {
	err := k.Wait()
	if k.draft.Commit(); k.draft.Unsaved() && !discard {
		defer k.autosave.release()
		return k.autosave.write(k.draft.Map, k.draft.Path)
	}
	return errors.Join(err, k.autosave.Remove())
}
