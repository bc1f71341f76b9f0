package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// The layout of these types is part of ruleset 1: recordings hold their bytes, so they never
// change. A later ruleset keeps what it adds in stores of its own.

// Phase is a part of a round.
type Phase uint8

// The phases.
const (
	WarmUp  Phase = iota // free play, until both teams have had a player for a while
	Playing              // a round
	Results              // the round is decided and nobody can be hurt
)

// MatchState is the state that belongs to no entity.
type MatchState struct {
	Tick      Tick
	PhaseEnds Tick // 0 while the warm-up waits for players
	Round     uint16
	Phase     Phase
	Winner    arena.Team // of the last round; NoTeam for a draw
	Points    [3]int32   // by team: kills in this round
	Wins      [3]int32   // by team: rounds won
	Stats     Stats
}

// Stats sums up a match.
type Stats struct {
	Shots, Kills, Rounds uint32
	TruckMetres          uint32 // driven
	TruckRemainder       fixed.Metres
	MaxRiders            uint32 // the most in one moving truck, driver included
}

// Status says where a player is.
type Status uint8

// The statuses.
const (
	Absent Status = iota
	Spectating
	Dead
	Walking
	Riding
)

// Score is a player's record in this match.
type Score struct{ Kills, Deaths, Points int32 }

// Gun is a carried weapon, or a stack of Loaded grenades.
type Gun struct {
	Weapon Weapon // NoWeapon in an empty slot
	Loaded uint8
	Spare  uint16
}

// BaseInput is the part of an Input that a Player holds. It is a type of its own so that Input can grow.
type BaseInput struct {
	Aim     Aim
	Move    Move
	Buttons Buttons
}

// Player is one slot's state. World.Place says where the player is.
type Player struct {
	Input   BaseInput   // of the last step; World.LastInput has all of it
	Stamina int16       // up to Tuning.Person.Stamina
	Recoil  fixed.Angle // widens the spread, and fades
	Health  int16
	Armour  int16

	Status Status
	Team   arena.Team
	Truck  TruckID // while Riding
	Seat   uint8   // while Riding; 0 is the driver's

	Body cosmos.ID // while Walking
	Fell fixed.Vec // while Dead: where

	// With Arsenal, the first of Guns is the thing in hand, and the Kit has the rest. World.Inventory reads either layout.
	Guns     [2]Gun
	Slot     uint8 // the gun in hand
	Grenades uint8
	Killer   PlayerID // while Dead
	KilledBy Weapon   // while Dead

	ReadyAt     Tick // when the next shot may be fired
	ReloadedAt  Tick // 0 unless reloading
	DashEnds    Tick
	RestedAt    Tick // when stamina starts to return
	RespawnAt   Tick // while Dead
	ProtectedTo Tick // spawn protection; attacking ends it

	Score Score
	Shots uint32   // numbers the player's shots and throws
	Tally [8]uint8 // numbers the player's other events, by kind
}

// Alive reports whether the player is in the world.
func (p *Player) Alive() bool { return p.Status == Walking || p.Status == Riding }

// Gun returns the thing in hand.
func (p *Player) Gun() *Gun { return &p.Guns[p.Slot&1] }

// TruckID is an index into World.Trucks and Setup.Trucks.
type TruckID uint8

const (
	// NoTruck stands where there is no truck.
	NoTruck TruckID = 255
	// Seats is the most that a vehicle has, counting the driver's, which is seat 0.
	Seats = 4
)

// Truck is the state of one of the map's vehicles. Its body is never missing:
// a wreck stays until the truck can reappear at its home.
type Truck struct {
	Body   cosmos.ID
	Riders [Seats]PlayerID
	Health int32       // 0 for a wreck
	Steer  fixed.Ratio // of full lock; positive turns towards the truck's +Y side
	// ReturnAt is when a wrecked or abandoned truck goes home, or 0.
	ReturnAt Tick
}

// Aboard returns the number of riders.
func (t *Truck) Aboard() (n int) {
	for _, rider := range t.Riders {
		if rider != Nobody {
			n++
		}
	}
	return n
}

// CargoOffset returns the core's place on a truck whose nose points along +X.
func CargoOffset() fixed.Vec { return fixed.Vec{X: fixed.Centimetres(-170)} }

// Bullet is a projectile on one straight leg of its flight.
type Bullet struct {
	From, Vel fixed.Vec
	Left      Tick // when it was at From
	Expires   Tick
	// Shooter, Serial and Pellet name the bullet, whatever a rollback does to its slot.
	Serial  uint32
	Shooter PlayerID
	Pellet  uint8
	Bounces uint8
	Weapon  Weapon
	Team    arena.Team
	Truck   TruckID // that it was fired from, and passes through
	Damage  int16
}

// At returns the bullet's place at a tick.
func (b *Bullet) At(t Tick) fixed.Vec {
	return b.From.Add(b.Vel.MulDiv(int64(int32(t-b.Left)), int64(Second)))
}

// Grenade is a thrown grenade.
type Grenade struct {
	Body     cosmos.ID
	Explodes Tick
	Serial   uint32
	Thrower  PlayerID
	Team     arena.Team
	_        [2]uint8
}

// Core is the raid's objective. It lies loose, is dragged, or rides on a truck.
type Core struct {
	Body     cosmos.ID // zero while it is on a truck, and in other modes
	ReturnAt Tick      // when it goes back to its base if left alone, or 0
	Winched  uint16    // ticks of Tuning.Raid.Winch that a truck has spent loading it
	Truck    TruckID   // that carries it
	Dragger  PlayerID
}

// The kinds of physics.Body. The Owner of a person is a PlayerID, and that of a vehicle a TruckID.
const (
	CrateBody uint16 = iota
	BarrelBody
	BlockBody
	MetropolisBody
	ResistanceBody
	TruckBody
	CoreBody
	GrenadeBody
	BuggyBody

	bodyKindCount
)
