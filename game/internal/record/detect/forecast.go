package detect

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// maxLag is the most lag at which a screen is rebuilt and judged.
	maxLag = 30
	// forkEvery is the time between the true states from which predictions are run.
	forkEvery = 6
)

// person is one player's part of a past world.
type person struct {
	pos, vel fixed.Vec
	status   rules.Status
	muzzle   fixed.Metres // the speed of their bullets
	zoom     fixed.Ratio
	// keys are those that move them, which they have held from the tick keysSince.
	keys      rules.Input
	keysSince rules.Tick
}

// forecast says where clients showed each player. A client steps the last world that it had confirmed, with
// everybody holding their keys. To do that for each client in each tick would take many times as long as the match
// itself. But a player's predicted path depends on the keys that they held, and hardly on which tick of holding them
// the prediction started from. So all clients share predictions, which start from every few ticks' true state.
type forecast struct {
	setup       *rules.Setup
	first, last rules.Tick
	people      [maxLag + 2][rules.MaxPlayers]person // by tick
	forks       [maxLag/forkEvery + 2]fork
	frame       rules.Frame
}

// fork is a prediction from the true world of a tick. It is stepped only as far as somebody asks.
type fork struct {
	from  rules.Tick
	world *rules.World
}

func (f *forecast) follows(w *rules.World) bool { return f.setup == w.Setup && w.Tick() == f.last+1 }

// restart forgets the past. The next world to be added is w.
func (f *forecast) restart(w *rules.World) {
	if f.setup != w.Setup {
		clear(f.forks[:])
	}
	for i := range f.forks {
		f.forks[i].from = 0
	}
	f.setup, f.first = w.Setup, w.Tick()
}

func (f *forecast) at(tick rules.Tick, id rules.PlayerID) *person {
	return &f.people[tick%rules.Tick(len(f.people))][id]
}

func (f *forecast) forkAt(tick rules.Tick) *fork {
	return &f.forks[tick/forkEvery%rules.Tick(len(f.forks))]
}

// add takes the true world of the next tick.
func (f *forecast) add(w *rules.World) {
	f.last = w.Tick()
	clear(f.people[f.last%rules.Tick(len(f.people))][len(w.Players()):])
	for i := range w.Players() {
		id, p := rules.PlayerID(i), &w.Players()[i]
		is := person{status: p.Status, muzzle: w.Setup.Tuning.Guns[p.Gun().Weapon].Speed, zoom: w.Zoom(id), keysSince: f.last}
		is.pos, is.vel = w.Place(id)
		is.keys = rules.Input{Move: p.Input.Move, Buttons: p.Input.Buttons & (rules.Dash | rules.Steady)}
		if p.Input.Buttons.Sprinting() {
			is.keys.Buttons |= rules.Sprint
		}
		if was := f.at(f.last-1, id); f.last > f.first && was.keys == is.keys && was.status == is.status {
			is.keysSince = was.keysSince
		}
		*f.at(f.last, id) = is
	}
	if f.last%forkEvery == 0 {
		fork := f.forkAt(f.last)
		if fork.from = f.last; fork.world == nil {
			fork.world = rules.NewWorld(w.Setup)
		}
		fork.world.CopyFrom(w.Cosmos)
	}
}

// shown returns where a client that had confirmed a tick showed a player in the last one. Where no shared prediction
// has their keys of that tick, it takes a later one. That credits the client with more news, and so never accuses it.
func (f *forecast) shown(id rules.PlayerID, confirmed rules.Tick) (pos, vel fixed.Vec) {
	is, was := f.at(f.last, id), f.at(confirmed, id)
	from := confirmed - confirmed%forkEvery
	if from < was.keysSince {
		from += forkEvery
	}
	fork := f.forkAt(from)
	if is.keysSince <= max(confirmed, from) || is.status != rules.Walking || was.status != rules.Walking || from == 0 || fork.from != from {
		return is.pos, is.vel
	}
	w := fork.world
	for w.Tick() < f.last {
		guess.Frame(&f.frame, w, id, w.LastInput(id))
		rules.Step(w, &f.frame)
	}
	if w.Player(id).Status != rules.Walking {
		return is.pos, is.vel
	}
	return w.Place(id)
}
