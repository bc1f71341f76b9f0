package rules

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

type landscape = func(x, y int) (terrain.Centimetres, terrain.Ground)

func level(height terrain.Centimetres, ground terrain.Ground) landscape {
	return func(int, int) (terrain.Centimetres, terrain.Ground) { return height, ground }
}

func ramp(rise terrain.Centimetres) landscape {
	return func(x, _ int) (terrain.Centimetres, terrain.Ground) {
		return terrain.Centimetres(x) * rise, terrain.Asphalt
	}
}

func yardOn(t *testing.T, land landscape, objects ...arena.Object) *yard {
	t.Helper()
	m := yardMap(t, objects...)
	sculpt(m, land)
	return playOn(t, m, Deathmatch)
}

func TestWalkingSpeedFollowsTheGroundAndTheButtons(t *testing.T) {
	flat := level(100, terrain.Asphalt)
	for name, c := range map[string]struct {
		land    landscape
		down    int
		buttons Buttons
		want    float64
	}{
		"flat":     {flat, 0, 0, 5},
		"diagonal": {flat, 1, 0, 5},
		"sprint":   {flat, 0, Sprint, 7.5},
		"uphill":   {ramp(60), 0, 0, 3.05},
		"mud":      {level(100, terrain.Mud), 0, 0, 3.25},
		"water":    {level(-200, terrain.Sand), 0, 0, 1.75},
	} {
		y := yardOn(t, c.land)
		id := y.add(arena.Metropolis, at(20, 20))
		y.hold(id, 1, c.down, c.buttons)
		y.run(Second)
		if _, vel := y.Place(id); (vel.Len() - fixed.FromFloat(c.want)).Abs() > fixed.Metre/20 {
			t.Errorf("%s: %.2f m/s, want %.2f", name, vel.Len().Float(), c.want)
		}
	}
}

func TestStaminaLimitsDashesAndReturns(t *testing.T) {
	y := newYard(t)
	id := y.add(arena.Metropolis, at(20, 20))
	for range 4 {
		y.tap(id, Dash)
		y.run(20)
	}
	if dashes := len(y.events(Dashed)); dashes != 2 || y.pos(id).X < 28*fixed.Metre {
		t.Errorf("%d dashes led to %v", dashes, y.pos(id))
	}
	if y.run(5 * Second); int32(y.Player(id).Stamina) != y.Setup.Tuning.Person.Stamina {
		t.Errorf("stamina %d after a rest", y.Player(id).Stamina)
	}
}

func TestCliffsBlockWalkersAndTrucksBothWays(t *testing.T) {
	for _, drop := range []terrain.Centimetres{300, -300} {
		y := yardOn(t, func(x, _ int) (terrain.Centimetres, terrain.Ground) {
			return 400 + drop*terrain.Centimetres(min(x/80, 1)), terrain.Asphalt
		}, thing(arena.Truck, 10, 70))
		driver, walker := y.crew(arena.Metropolis, 0, 1)[0], y.add(arena.Resistance, at(75, 10))
		y.hold(driver, 0, -1, 0)
		y.hold(walker, 1, 1, Sprint)
		y.run(6 * Second)
		if pos := y.pos(walker); pos.X >= 79*fixed.Metre || pos.Y < 25*fixed.Metre {
			t.Errorf("the walker should slide along the edge, and is at %v", pos)
		}
		if x := y.TruckBody(0).Pos.X; x >= 78*fixed.Metre || x < 75*fixed.Metre {
			t.Errorf("the truck stopped at %.1f m", x.Float())
		}
	}
}

func TestTrucksRollDownSteepSlopesOnly(t *testing.T) {
	for rise, rolls := range map[terrain.Centimetres]bool{10: false, 40: true} {
		y := yardOn(t, ramp(rise), thing(arena.Truck, 100, 50))
		y.run(3 * Second)
		if x := y.TruckBody(0).Pos.X; (x < 97*fixed.Metre) != rolls || !rolls && len(y.Bodies.Awake(nil)) > 0 {
			t.Errorf("on %d%% the truck is at %.2f m", rise, x.Float())
		}
	}
}

func TestTrucksBrakeLaterOnMud(t *testing.T) {
	stop := func(ground terrain.Ground) fixed.Metres {
		y := yardOn(t, level(100, ground), thing(arena.Truck, 10, 50))
		y.hold(y.crew(arena.Metropolis, 0, 1)[0], 0, 1, 0)
		for y.Bodies.Edit(y.Trucks()[0].Body).Vel = at(15, 0); y.TruckBody(0).Vel.X > 0; {
			y.run(1)
		}
		return y.TruckBody(0).Pos.X - 10*fixed.Metre
	}
	if road, mud := stop(terrain.Asphalt), stop(terrain.Mud); mud < 2*road {
		t.Errorf("%.1f m on the road, %.1f m on mud", road.Float(), mud.Float())
	}
}
