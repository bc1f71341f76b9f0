package physics_test

import (
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

func TestARayStopsAtTheFirstThingOnItsLayers(t *testing.T) {
	low := wall(at(20, 10), 1, 4)
	low.Layer = faint
	w := newWorld(t, at(60, 20), low, wall(at(30, 10), 2, 4))
	shooter := w.add(person, at(5, 10), fixed.Vec{})
	box, _ := w.AddAsleep(physics.Body{Kind: crate, Pos: at(10, 10), Angle: fixed.Degrees(45)})
	both := [2]cosmos.ID{shooter, box}
	for name, c := range map[string]struct {
		ray  physics.Ray
		want physics.Hit
	}{
		"from inside": {physics.Ray{From: at(5, 10), To: at(50, 10), Mask: solid}, physics.Hit{Found: true, Body: shooter, Point: at(5, 10), Normal: fixed.HalfTurn}},
		"a circle":    {physics.Ray{From: at(5, 15), To: at(5, 1), Mask: solid}, physics.Hit{Found: true, Body: shooter, Point: at(5, 10.4), Normal: fixed.QuarterTurn}},
		"a sleeper": {
			physics.Ray{From: at(5, 10.25), To: at(50, 10.25), Mask: solid, Ignore: [2]cosmos.ID{shooter}},
			physics.Hit{Found: true, Body: box, Point: at(9.543, 10.25), Normal: fixed.Degrees(135)},
		},
		"the tall wall": {physics.Ray{From: at(5, 10), To: at(50, 10), Mask: solid, Ignore: both}, physics.Hit{Found: true, Point: at(29, 10), Normal: fixed.HalfTurn}},
		"the low wall":  {physics.Ray{From: at(5, 10), To: at(50, 10), Mask: faint}, physics.Hit{Found: true, Point: at(19.5, 10), Normal: fixed.HalfTurn}},
		"the fence":     {physics.Ray{From: at(40, 10), To: at(900, 10), Mask: solid}, physics.Hit{Found: true, Point: at(60, 10), Normal: fixed.HalfTurn}},
		"nothing":       {physics.Ray{From: at(1, 1), To: at(50, 2), Mask: solid}, physics.Hit{Point: at(50, 2)}},
		"no length":     {physics.Ray{From: at(1, 1), To: at(1, 1), Mask: solid}, physics.Hit{Point: at(1, 1)}},
	} {
		if got := w.stepper.Cast(w.Bodies, []physics.Ray{c.ray})[0]; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func somewhere(random *fixed.Rand) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(random.Between(1, 150<<10-1)), Y: fixed.Metres(random.Between(1, 150<<10-1))}
}

func TestWallsAndBodiesOfOneShapeStopTheSameRays(t *testing.T) {
	random := fixed.Rand(1)
	awake, asleep := newWorld(t, at(150, 150)), newWorld(t, at(150, 150))
	var walls []physics.Wall
	for range 300 {
		body := physics.Body{Kind: uint16(random.Between(person, truck)), Pos: somewhere(&random), Angle: fixed.Angle(random.Uint64())}
		awake.Add(body)
		asleep.AddAsleep(body)
		walls = append(walls, physics.Wall{Shape: kinds()[body.Kind].Shape, Pos: body.Pos, Angle: body.Angle, Layer: solid})
	}
	walled, rays := newWorld(t, at(150, 150), walls...), make([]physics.Ray, 3000)
	for i := range rays {
		rays[i] = physics.Ray{From: somewhere(&random), To: somewhere(&random), Mask: solid}
		rays[i].To = rays[i].From.Add(rays[i].To.Sub(rays[i].From).MulDiv(1, int64(1+i%9)))
	}
	// Awake bodies are searched one by one, so they check both grids.
	want, sleepers := awake.stepper.Cast(awake.Bodies, rays), asleep.stepper.Cast(asleep.Bodies, rays)
	grazes := 0
	for i, got := range walled.stepper.Cast(walled.Bodies, rays) {
		if sleepers[i].Point != want[i].Point || walled.scene.Clear(rays[i].From, rays[i].To, solid) == got.Found {
			t.Fatalf("%+v: sleepers %+v, walls %+v, want %+v", rays[i], sleepers[i], got, want[i])
		}
		if !near(got.Point, want[i].Point, 0.05) {
			grazes++
		}
	}
	// A wall's corners are rounded to a millimetre.
	if grazes > 5 {
		t.Errorf("%d rays stop elsewhere among walls", grazes)
	}
}

func TestFreeMeasuresToSidesAndCorners(t *testing.T) {
	w := newWorld(t, at(40, 40), wall(at(16, 16), 10, 10), physics.Wall{Shape: physics.Circle(metre), Pos: at(32, 32)})
	for pos, want := range map[fixed.Vec]bool{
		at(16, 16): false, at(21.9, 16): false, at(22, 16): true, at(21.6, 21.6): false, at(21.8, 21.8): true,
		at(32, 33.9): false, at(32, 34): true, at(0.9, 5): false, at(1, 5): true, at(-50, 5): false,
	} {
		if w.scene.Free(pos, metre) != want {
			t.Errorf("at %v, want %v", pos, want)
		}
	}
}

func TestNearFindsWhatAFullScanDoes(t *testing.T) {
	w, random := newWorld(t, at(150, 150)), fixed.Rand(1)
	for step := range 2000 {
		body := physics.Body{Kind: uint16(random.Between(person, truck)), Pos: somewhere(&random)}
		switch id, _ := w.At(int(random.Between(0, int32(w.Slots())))); random.Between(0, 5) {
		case 0:
			w.Add(body)
		case 1:
			w.Remove(id)
		case 2:
			if moved := w.Edit(id); moved != nil {
				*moved = body
			}
		default:
			w.AddAsleep(body)
		}
		lo := somewhere(&random).Sub(at(20, 20))
		hi := lo.Add(somewhere(&random).MulDiv(1, 4))
		var want []cosmos.ID
		all := kinds()
		for slot := range w.Slots() {
			if id, b := w.At(slot); b != nil {
				if r := all[b.Kind].Radius(); b.Pos.X+r >= lo.X && b.Pos.X-r <= hi.X && b.Pos.Y+r >= lo.Y && b.Pos.Y-r <= hi.Y {
					want = append(want, id)
				}
			}
		}
		if got := w.Near(nil, lo, hi); !slices.Equal(got, want) || w.Validate() != nil {
			t.Fatalf("step %d: got %v, want %v; %v", step, got, want, w.Validate())
		}
	}
}

func TestAddRefusesWhenFullOrOfNoKind(t *testing.T) {
	c := cosmos.New()
	b := physics.NewBodies(c, newWorld(t, at(9, 9)).scene, 1)
	if _, ok := b.Add(physics.Body{Kind: 99}); ok {
		t.Error("a body of no kind was added")
	}
	b.Add(physics.Body{})
	hash := c.Hash()
	if _, ok := b.AddAsleep(physics.Body{}); ok || c.Hash() != hash {
		t.Error("a full store changed")
	}
}

func TestASceneRefusesWhatChipmunkWouldAbortOn(t *testing.T) {
	var star, many []fixed.Vec
	for i := range 9 {
		star, many = append(star, fixed.Polar(fixed.Degrees(144*i), metre)), append(many, fixed.Polar(fixed.Degrees(40*i), metre))
	}
	ball := physics.Circle(metre)
	for want, kind := range map[string]physics.Kind{
		"a radius of 0 m":  {Kilograms: 1},
		"a radius of 9 m":  {Shape: physics.Circle(9 * metre), Kilograms: 1},
		"a side is under":  {Shape: physics.Box(-metre, metre), Kilograms: 1},
		"over 8 m from":    {Shape: physics.Box(1<<30, metre), Kilograms: 1},
		"corners, not 2":   {Shape: physics.Polygon(many[:2]...), Kilograms: 1},
		"corners, not 9":   {Shape: physics.Polygon(many...), Kilograms: 1},
		"not convex":       {Shape: physics.Polygon(star[:5]...), Kilograms: 1},
		"the centre is no": {Shape: physics.Polygon(many[:3]...), Kilograms: 1},
		"a mass of 0 kg":   {Shape: ball},
		"a friction of -1": {Shape: ball, Kilograms: 1, Friction: -fixed.One},
		"restitution of 2": {Shape: ball, Kilograms: 1, Restitution: 2 * fixed.One},
		"a drag of -1":     {Shape: ball, Kilograms: 1, Drag: -metre},
	} {
		if _, err := physics.NewScene(at(9, 9), []physics.Kind{kind}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, walls := range map[string][]physics.Wall{
		"wall 0: a radius":      {{}},
		"wall 1: its centre":    {{Shape: ball}, {Shape: ball, Pos: at(1e6, 0)}},
		"too many or too large": slices.Repeat([]physics.Wall{wall(at(2048, 2048), 4096, 4096)}, 100),
	} {
		if _, err := physics.NewScene(at(4096, 4096), nil, walls); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := physics.NewScene(at(4097, 9), nil, nil); err == nil {
		t.Error("an oversized scene was made")
	}
}
