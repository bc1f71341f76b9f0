package rules

import "hypersomnia/physics"

// System names one stage of a step, for profilers.
type System uint8

// The systems, in the order in which they run.
const (
	CommandSystem System = iota
	RoundSystem
	UseSystem
	WalkSystem
	DriveSystem
	PhysicsSystem
	GunSystem
	BulletSystem
	BlastSystem
	ModeSystem

	SystemCount
)

// String returns the system's name.
func (s System) String() string {
	return [...]string{"commands", "round", "use", "walk", "drive", "physics", "guns", "bullets", "blasts", "mode", "end"}[min(s, SystemCount)]
}

// Step advances a world by one tick. The new state depends on nothing but the
// old state, the setup and the frame. The events are valid until w's next step.
func Step(w *World, frame *Frame) []Event {
	if w.stepper == nil {
		w.stepper = physics.NewStepper()
	}
	w.events = w.events[:0]
	w.match.Edit(0).Tick++

	w.trace(CommandSystem)
	w.applyCommands(frame.Commands)
	w.applyInputs(&frame.Inputs)
	w.trace(RoundSystem)
	w.runRound()
	w.trace(UseSystem)
	w.useThings()
	w.trace(WalkSystem)
	w.walk()
	w.trace(DriveSystem)
	w.drive()
	w.trace(PhysicsSystem)
	w.moveOpenings()
	w.moveBodies()
	w.trace(GunSystem)
	w.handleGuns()
	w.trace(BulletSystem)
	w.flyBullets()
	w.trace(BlastSystem)
	w.explode()
	w.trace(ModeSystem)
	w.Setup.mode.run(w)
	w.trace(SystemCount)
	return w.events
}

func (w *World) trace(s System) {
	if w.Trace != nil {
		w.Trace(s)
	}
}

func (w *World) applyInputs(inputs *[MaxPlayers]Input) {
	for i := range w.Players() {
		p, in := w.players.Get(i), w.Setup.Tuning.Ruleset.Accept(inputs[i])
		w.pressed[i], w.reach[i], w.ordered[i] = in.Buttons&^p.Input.Buttons, in.Reach, NoOrder
		if p.Status != Absent && in.Order != w.Kit(PlayerID(i)).order {
			w.ordered[i], w.kits.Edit(i).order = in.Order, in.Order
		}
		if base := in.base(); p.Status != Absent && p.Input != base {
			w.players.Edit(i).Input = base
		}
	}
}

func (in Input) base() (base BaseInput) {
	base.Aim, base.Move, base.Buttons = in.Aim, in.Move, in.Buttons
	return base
}

// LastInput returns the input that the last step applied for a player. Its Reach, which is read only at a press, is 0.
func (w *World) LastInput(id PlayerID) (in Input) {
	base := w.Player(id).Input
	in.Aim, in.Move, in.Buttons = base.Aim, base.Move, base.Buttons
	in.Order = w.Kit(id).order
	return in
}
