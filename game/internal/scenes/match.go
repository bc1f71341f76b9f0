package scenes

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/rules"
)

// Players is the number of players in a scripted match.
const Players = 16

// Fight returns a deathmatch in a yard full of props. Its grenades are many and
// weak, so that Script keeps 150 bodies awake, or a few more, on average.
func Fight() *rules.Setup {
	tuning := rules.DefaultTuning()
	tuning.Round.Deathmatch, tuning.Round.Results = 15*rules.Second, 1 // a new round puts the props back
	tuning.Truck.Health, tuning.Truck.CrashDamage = 1<<20, 0
	tuning.Grenade.AtSpawn, tuning.Grenade.Most, tuning.Grenade.Blast.Damage = 255, 255, 30
	tuning.Grenade.Fuse, tuning.Grenade.Blast.Radius = 60, 7*fixed.Metre
	return brisk(yard(yardWidth, yardHeight, 231), rules.Deathmatch, tuning)
}

// Skirmish returns a match in a yard with a few props.
func Skirmish(mode rules.Mode, tuning rules.Tuning) *rules.Setup {
	return brisk(yard(yardWidth, yardHeight, 63), mode, tuning)
}

// FarCorner returns a Skirmish in the far corner of the largest map.
func FarCorner(mode rules.Mode, tuning rules.Tuning) *rules.Setup {
	return brisk(yard(terrain.MaxSide, terrain.MaxSide, 63), mode, tuning)
}

// brisk cuts the warm-up short.
func brisk(m *arena.Map, mode rules.Mode, tuning rules.Tuning) *rules.Setup {
	tuning.Round.WarmUp = rules.Second / 2
	return must(rules.NewSetup(m, mode, 1, tuning))
}

// Script fills in the frame of w's next tick, as a function of w alone. The
// players join on the first tick. Half of them make for the trucks; all of them
// shoot, and now and then press every other button.
func Script(w *rules.World, frame *rules.Frame) {
	frame.Commands = frame.Commands[:0]
	for id := range rules.PlayerID(Players) {
		if w.Tick() == 0 {
			profile := rules.Profile{Name: rules.NameOf(fmt.Sprint("Player ", id))}
			frame.Commands = append(frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(id%2), Profile: profile})
		}
		frame.Inputs[id] = scriptedInput(w, id)
	}
}

// Record plays a scripted match for so many ticks, and returns its frames.
func Record(w *rules.World, ticks rules.Tick) []rules.Frame {
	frames := make([]rules.Frame, ticks)
	for i := range frames {
		Script(w, &frames[i])
		rules.Step(w, &frames[i])
	}
	return frames
}

func scriptedInput(w *rules.World, id rules.PlayerID) rules.Input {
	p := w.Player(id)
	if !p.Alive() {
		return rules.Input{}
	}
	// A whim lasts half a second.
	clock := w.Tick() + 7*rules.Tick(id)
	whim := fixed.Rand(uint64(id)<<32 | uint64(clock/30))
	pos, _ := w.Place(id)
	enemy, _ := w.Place((id + 1 + 2*rules.PlayerID(clock/240%8)) % Players)
	goal := w.Setup.Map.Size().Sub(metres(int(whim.Between(8, yardWidth-8)), int(whim.Between(8, yardHeight-8))))

	in := rules.Input{Aim: rules.AimAt(enemy.Sub(pos).Angle() + fixed.Angle(whim.Between(-900, 900)))}
	if whim.Between(0, 2) == 0 && clock%10 != 0 {
		in.Buttons = rules.Fire
	}
	if clock%30 == 0 {
		in.Buttons |= [...]rules.Buttons{rules.Throw, rules.Throw, rules.Dash, rules.Dash, rules.Swap, rules.Reload, 0, 0}[whim.Between(0, 7)]
	}
	if p.Status == rules.Riding {
		in.Move = drive(w, p.Truck, goal, clock)
		if clock%1200 == 0 {
			in.Buttons |= rules.Use
		}
		return in
	}
	action, _ := w.UseOf(id)
	if id < Players/2 {
		goal = w.TruckBody(rules.TruckID(int(id) % len(w.Trucks()))).Pos
		in.Buttons |= rules.Sprint
	}
	if clock%4 == 0 && (action == rules.Board && id < Players/2 || action == rules.TakeGun || action == rules.DragCore) {
		in.Buttons |= rules.Use
	}
	way := goal.Sub(pos).WithLen(3)
	in.Move = rules.MoveOf(int(way.X), int(way.Y))
	return in
}

// drive steers for a goal at full throttle, and reverses one second in four to get unstuck.
func drive(w *rules.World, truck rules.TruckID, goal fixed.Vec, clock rules.Tick) rules.Move {
	body := w.TruckBody(truck)
	turn := int(body.Angle.To(goal.Sub(body.Pos).Angle()) / 2000)
	if clock/rules.Second%4 == 3 {
		return rules.MoveOf(-turn, rules.FullTilt)
	}
	return rules.MoveOf(turn, -rules.FullTilt)
}
