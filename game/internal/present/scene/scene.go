package scene

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Scene is one moment to draw and hear. It shares nothing with a world but the Setup, which never changes.
// Lengths are in metres, times in seconds of game time, and angles in radians.
type Scene struct {
	Setup *rules.Setup
	Time  float64

	// Viewer is the player whose screen this is, or rules.Nobody. Team is theirs.
	Viewer rules.PlayerID
	Team   arena.Team
	// Eye is where the viewer is or fell. HasEye is false for a spectator, from whom nothing is hidden.
	Eye    Vec
	HasEye bool
	// Zoom is how many times more than usual the viewer sees along each side, through a scope.
	Zoom float64
	// Blindness is from 0 to 1, at which a flash has left the viewer no sight at all.
	Blindness float64
	// Sight is the part of the map to which Confine has held the viewer's sight. It is zero if there is no such limit.
	Sight Box

	// People and Trucks cover the whole map, for a minimap's sake. The other lists cover what is watched.
	People  []Person
	Trucks  []Truck // by rules.TruckID
	Core    Core
	Bomb    Bomb
	Clouds  []rules.Cloud
	Ghosts  []Ghost
	Props   []Prop
	Pickups []Pickup
	Drops   []Drop
	Tracers []Tracer
	Effects []Effect // in the order in which they became known
	Marks   []Mark
	// Opened says how far each of Setup.Openings is open, from 0 to 1. A broken pane has 1.
	Opened []float64

	stage   *Stage
	watched Box
}

// Person returns a living player, or nil. The caller may change it, say to aim where the mouse is this instant.
func (s *Scene) Person(id rules.PlayerID) *Person {
	for i := range s.People {
		if s.People[i].ID == id {
			return &s.People[i]
		}
	}
	return nil
}

// Watch tells the scene's stage what the camera shows, so that later captures cover it.
func (s *Scene) Watch(area Box) {
	s.watched = area
	if s.stage != nil {
		s.stage.watch(area)
	}
}

// Confine hides the enemies outside an area, for a camera that shows more than its player may see.
func (s *Scene) Confine(area Box) {
	s.Sight = area
	for i := range s.People {
		who := &s.People[i]
		who.Hidden = who.Hidden || who.Hostile && !area.Holds(who.Pos)
	}
}

// Ear returns where the scene is heard from: the eye or, for a spectator, the middle of what is watched.
func (s *Scene) Ear() Vec {
	if s.HasEye || s.watched == (Box{}) {
		return s.Eye
	}
	return s.watched.Min.Towards(s.watched.Max, 0.5)
}

// Person is a living player. The pose's angle is the aim.
type Person struct {
	Pose
	Vel  Vec
	ID   rules.PlayerID
	Name rules.Name
	// Team is the side that the person is shown on. Where everybody plays alone, all others are the viewer's opponents.
	Team   arena.Team
	Weapon rules.Weapon
	Truck  rules.TruckID // rules.NoTruck on foot
	Seat   uint8

	// Health is a share of the most. Reload runs from 0 to 1, and is 0 when not reloading.
	Health, Reload float64
	// Stride is the distance walked so far.
	Stride float64
	// SinceShot and SinceHit are the times since the person last attacked and was last hurt.
	SinceShot, SinceHit float64

	Protected, Dashing bool
	// Hostile marks the viewer's enemies, and Hidden those of them whom the viewer can't see, by rules.World.Sees or by distance.
	Hostile, Hidden bool
}

// Driving reports whether the person is at a truck's wheel.
func (p *Person) Driving() bool { return p.Truck != rules.NoTruck && p.Seat == 0 }

// Truck is a vehicle or its wreck.
type Truck struct {
	Pose
	Kind arena.Kind
	Vel  Vec
	Team arena.Team // of those aboard; NoTeam when it is empty
	// Health is a share of the most, Steer is from -1 to 1, and Skid from 0, gripping, to 1.
	Health, Steer, Skid float64

	Wrecked, Driven, Throttle, Braking bool
	// Gunner says that somebody is at its turret, and Hidden that it has riders, who are all hidden.
	Gunner, Hidden bool
}

// Wheel returns the place on the vehicle of a wheel, from 0 to 3, the front ones first.
func (t *Truck) Wheel(wheel int) Vec {
	if t.Kind == arena.Buggy {
		return Vec{X: [2]float64{1.05, -1}[wheel/2], Y: [2]float64{-0.72, 0.72}[wheel%2]}
	}
	return Vec{X: [2]float64{1.55, -1.5}[wheel/2], Y: [2]float64{-1.06, 1.06}[wheel%2]}
}

// Core is the raid's objective.
type Core struct {
	Pose
	Present bool
	Truck   rules.TruckID  // that carries it, or rules.NoTruck
	Dragger rules.PlayerID // or rules.Nobody
	// Winched is how far the loading on to a truck has got, from 0 to 1.
	Winched float64
}

// Ghost is a translucent copy of a player as some other world has them.
type Ghost struct {
	Pose
	Label string
	// Remote marks the player as another client sees them. Otherwise the ghost is where the server last had them.
	Remote  bool
	Team    arena.Team
	Weapon  rules.Weapon
	Riding  bool
	Vehicle Pose // the truck, if Riding
}

// GhostOf returns a player as w has them, or false if they aren't alive there.
func GhostOf(w *rules.World, id rules.PlayerID, label string) (Ghost, bool) {
	p := w.Player(id)
	pos, _ := w.Place(id)
	g := Ghost{Pose: Pose{VecOf(pos), p.Input.Aim.Angle().Radians()}, Label: label, Team: p.Team, Weapon: p.Gun().Weapon}
	if p.Status == rules.Riding {
		body := w.TruckBody(p.Truck)
		g.Riding, g.Vehicle = true, poseOf(body.Pos, body.Angle)
	}
	return g, p.Alive()
}

func poseOf(pos fixed.Vec, angle fixed.Angle) Pose { return Pose{VecOf(pos), angle.Radians()} }

// Prop is a crate, a barrel, a block or, with the kind arena.Grenades, a thrown grenade.
type Prop struct {
	Pose
	Kind    arena.Kind
	Grenade rules.Weapon
}

// Drop is a gun on the ground.
type Drop struct {
	Pose
	Weapon rules.Weapon
}

// Pickup is a place where something is, or will again be, there to be taken.
type Pickup struct {
	Pos   Vec
	Kind  arena.Kind
	Ready bool
}

// Tracer is the visible stretch of a bullet's flight.
type Tracer struct {
	Tail, Head Vec
	// Flown is the distance from where this straight stretch began to the head.
	Flown  float64
	Weapon rules.Weapon
	Team   arena.Team
	// Strength is 1 in flight, and falls to 0 once the bullet has stopped.
	Strength float64
}

// Effect is an event whose traces may still show. Unless a field says otherwise, it is the rules.Event's.
type Effect struct {
	Pose
	Kind           rules.EventKind
	Player, Victim rules.PlayerID
	Team           arena.Team // the victim's for a Hit or a Kill, else the player's
	Weapon         rules.Weapon
	Surface        rules.Surface
	Amount         int32
	// Age is the time since it was first shown. It is negative while the effect waits for a tracer to arrive.
	Age float64
	// Number rises with each effect of a stage. It tells what is new, and seeds what looks random.
	Number uint64
}

// Earshot is that of the effect's event, in metres.
func (e *Effect) Earshot() float64 {
	return (&rules.Event{Kind: e.Kind, Weapon: e.Weapon}).Earshot().Float()
}

// Lifetime returns how long an effect of a kind stays in scenes.
func Lifetime(kind rules.EventKind) float64 {
	switch kind {
	case rules.Kill, rules.Explosion:
		return 20
	case rules.Shot, rules.Hit:
		return 6
	case rules.Footstep:
		return 0.6
	default:
		return 1.2
	}
}

// Mark is a short length of tyre track.
type Mark struct {
	From, To Vec
	// Strength is from 0 to 1, and fades with age.
	Strength float64
}
