package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func thing(kind arena.Kind, x, y float64) arena.Object { return arena.NewObject(kind, at(x, y)) }

func wall(x, y, width, height float64) arena.Object {
	return arena.Object{Kind: arena.Wall, Pos: at(x, y), Size: at(width, height)}
}

// yardMap is 200 by 100 m of flat asphalt, with the spawns out of the way along the bottom.
func yardMap(t testing.TB, objects ...arena.Object) *arena.Map {
	t.Helper()
	field, err := terrain.New(200, 100)
	if err != nil {
		t.Fatal(err)
	}
	m := &arena.Map{Name: "yard", Terrain: field, Objects: objects}
	sculpt(m, func(int, int) (terrain.Centimetres, terrain.Ground) { return 100, terrain.Asphalt })
	for i := range 8 {
		spawn := thing(arena.Spawn, float64(10+180*(i%2)), float64(90+i))
		spawn.Team = arena.Metropolis + arena.Team(i%2)
		m.Objects = append(m.Objects, spawn)
	}
	return m
}

func sculpt(m *arena.Map, ground func(x, y int) (terrain.Centimetres, terrain.Ground)) {
	for y := range m.Terrain.Height() {
		for x := range m.Terrain.Width() {
			height, kind := ground(x, y)
			m.Terrain.Set(x, y, height)
			m.Terrain.SetGround(x, y, kind)
		}
	}
}

// yard is a world, the inputs that are being held, and all that has happened.
type yard struct {
	*World
	frame Frame
	log   []Event
}

func newYard(t testing.TB, objects ...arena.Object) *yard {
	t.Helper()
	return playOn(t, yardMap(t, objects...), Deathmatch)
}

// playOn stays in the warm-up until a test restarts the round, and has no spawn protection.
func playOn(t testing.TB, m *arena.Map, mode Mode) *yard {
	t.Helper()
	tuning := DefaultTuning()
	tuning.Round.WarmUp, tuning.Person.Protection = maxTuned, 0
	setup, err := NewSetup(m, mode, 1, tuning)
	if err != nil {
		t.Fatal(err)
	}
	return &yard{World: NewWorld(setup)}
}

func (y *yard) run(ticks Tick) {
	for range ticks {
		y.log = append(y.log, Step(y.World, &y.frame)...)
		y.frame.Commands = nil
	}
}

func (y *yard) command(commands ...Command) {
	y.frame.Commands = commands
	y.run(1)
}

func joining(id PlayerID, team arena.Team, party uint32) Command {
	return Command{Kind: Join, Player: id, Team: team, Profile: Profile{Key: [32]byte{1, byte(id)}, Party: party}}
}

// add joins the next player and stands them at a place. Team-mates are friends,
// and have an idle opponent in a high slot, so that balance leaves them alone.
func (y *yard) add(team arena.Team, pos fixed.Vec) PlayerID {
	var id PlayerID
	for y.Player(id).Status != Absent {
		id++
	}
	y.command(joining(id, team, uint32(team)), joining(MaxPlayers-1-PlayerID(team), team.Opponent(), uint32(team.Opponent())))
	y.put(id, pos)
	return id
}

func (y *yard) put(id PlayerID, pos fixed.Vec) { y.teleport(y.Player(id).Body, pos, 0) }

// crew joins players and seats them in a truck, the driver first.
func (y *yard) crew(team arena.Team, truck TruckID, n int) (riders []PlayerID) {
	for range n {
		body := y.TruckBody(truck)
		id := y.add(team, body.Pos.Add(at(0, 2).Rotate(body.Angle)))
		y.tap(id, Use)
		riders = append(riders, id)
	}
	return riders
}

func (y *yard) hold(id PlayerID, x, down int, buttons Buttons) {
	y.frame.Inputs[id].Move, y.frame.Inputs[id].Buttons = MoveOf(x*FullTilt, down*FullTilt), buttons
}

func (y *yard) tap(id PlayerID, button Buttons) {
	y.frame.Inputs[id].Buttons |= button
	y.run(1)
	y.frame.Inputs[id].Buttons &^= button
	y.run(1)
}

func (y *yard) aim(id PlayerID, target fixed.Vec) {
	y.frame.Inputs[id].Aim = AimAt(target.Sub(y.pos(id)).Angle())
}

func (y *yard) arm(id PlayerID, gun Weapon) {
	y.give(id, y.Setup.Tuning.newGun(gun))
	if gun.Slot() != y.HandSlot(id) {
		y.World.hold(id, y.unpack(id, gun.Slot()))
	}
}

func (y *yard) pos(id PlayerID) fixed.Vec {
	pos, _ := y.Place(id)
	return pos
}

func (y *yard) events(kind EventKind) (found []Event) {
	for _, e := range y.log {
		if e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}
