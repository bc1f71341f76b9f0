package render

import (
	"fmt"
	"math"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// fight is a match whose players are kept in one screenful, strafing and firing at each other.
type fight struct {
	world *rules.World
	stage *scene.Stage
	focus vec
	dice  dice
}

func newFight(m *arena.Map, players int, focus vec) *fight {
	f := &fight{world: rules.NewWorld(must(rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning()))), stage: scene.NewStage(), focus: focus}
	var frame rules.Frame
	for i := range players {
		frame.Commands = append(frame.Commands, rules.Command{
			Kind: rules.Join, Player: rules.PlayerID(i), Team: arena.Metropolis + arena.Team(i%2),
			Profile: rules.Profile{Name: rules.NameOf(fmt.Sprint("Player ", i))},
		})
	}
	rules.Step(f.world, &frame)
	rules.Step(f.world, new(rules.Frame))
	return f
}

func (f *fight) put(id rules.PlayerID, pos vec) {
	f.world.Bodies.Edit(f.world.Player(id).Body).Pos = pos.Fixed()
}

func (f *fight) place(id int) vec {
	pos, _ := f.world.Place(rules.PlayerID(id))
	return scene.VecOf(pos)
}

func (f *fight) step(frame *rules.Frame) {
	f.stage.Capture(scene.Take{World: f.world, Events: rules.Step(f.world, frame)})
}

func (f *fight) run(ticks int) {
	for range ticks {
		var frame rules.Frame
		players := f.world.Players()
		for i := range players {
			if players[i].Status == rules.Walking {
				frame.Inputs[i] = f.play(i)
			}
		}
		f.step(&frame)
	}
}

func (f *fight) play(i int) rules.Input {
	if f.place(i).Sub(f.focus).Len() > 22 {
		if pos := f.focus.Add(xy(f.dice.roll(-16, 16), f.dice.roll(-9, 9))); f.world.Setup.Scene.Free(pos.Fixed(), rules.PersonRadius) {
			f.put(rules.PlayerID(i), pos)
		}
	}
	beat := int(f.world.Tick()) + 37*i
	aim := f.place(i^1).Sub(f.place(i)).Angle() + 0.35*math.Sin(float64(beat)/20)
	in := rules.Input{Aim: rules.AimAt(scene.Polar(aim, 9).Fixed().Angle()), Move: rules.MoveOf(beat/40%2*4-2, beat/70%2*4-2)}
	switch {
	case beat%500 == 0:
		in.Buttons = rules.Throw
	case beat%50 < 25:
		in.Buttons = rules.Fire
	}
	return in
}

func builtin(name string) *arena.Map {
	m, _, err := arena.Load(name)
	return must(m, err)
}
