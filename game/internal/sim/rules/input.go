package rules

import (
	"bytes"
	"unicode/utf8"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Tick counts steps. A world at tick n has been stepped n times, and the frame
// "of tick n" is the one that took it from n-1 to n.
type Tick uint32

// Second is the number of ticks in a second.
const Second Tick = 60

// PlayerID is a player's slot, from 0 to MaxPlayers-1.
type PlayerID uint8

const (
	// MaxPlayers counts people, bots and spectators together.
	MaxPlayers = 64
	// Nobody stands where there is no player.
	Nobody PlayerID = 255
)

// Frame is everything from outside that one step may know.
type Frame struct {
	Inputs   [MaxPlayers]Input
	Commands []Command // applied in order, before the inputs
}

// Input is what one player holds down during one tick. The zero value is
// neutral. Any value is safe: Step ignores what is out of range.
type Input struct {
	Aim     Aim
	Move    Move
	Buttons Buttons
	Order   Order
	// Reach is how far to throw: see ReachOf. Only a throw reads it, so it is best 0 at other times.
	Reach uint8
}

const (
	// ReachCount is above every Input.Reach.
	ReachCount = 64
	reachStep  = fixed.Metre / 2
)

// ReachOf returns the Input.Reach for a distance. A Reach of 0 is as far as the arm can throw.
func ReachOf(distance fixed.Metres) uint8 {
	return uint8(min(max((distance+reachStep/2)/reachStep, 1), ReachCount-1))
}

// Neutral returns the input with everything released. It keeps the aim, and the order, which would act again if it came back.
func (in Input) Neutral() Input { return Input{Aim: in.Aim, Order: in.Order} }

// Accept returns the part of an input that the ruleset knows, brought into range.
// That is all that a step reads of it, and all that is signed.
func (r Ruleset) Accept(in Input) Input {
	const originalButtons = Swap<<1 - 1
	if in.Move >= MoveCount {
		in.Move = 0
	}
	in.Aim %= AimSteps
	if !r.Has(Arsenal) {
		return Input{Aim: in.Aim, Move: in.Move, Buttons: in.Buttons & originalButtons}
	}
	if in.Order >= OrderCount {
		in.Order = NoOrder
	}
	in.Reach = min(in.Reach, ReachCount-1)
	return in
}

// Aim is a direction in 1/AimSteps of a turn.
type Aim uint16

// AimSteps is fine enough to pick out 4 cm at the edge of the screen.
const AimSteps = 1 << 12

// AimAt returns the aim nearest to an angle.
func AimAt(a fixed.Angle) Aim { return Aim((a + 8) >> 4) }

// Angle returns the aim's direction.
func (a Aim) Angle() fixed.Angle { return fixed.Angle(a << 4) }

// Move is a position of the movement stick, below MoveCount. On foot it is a
// direction on the map. At the wheel, -Y is the throttle, +Y brakes and
// reverses, and X steers.
type Move uint8

const (
	// FullTilt is the value of an axis whose key is down. A stick can give half.
	FullTilt = 2
	// MoveCount is the number of positions of the stick.
	MoveCount = tilts * tilts

	tilts = 2*FullTilt + 1
)

// MoveOf returns the position with the given axes, each held to ±FullTilt.
func MoveOf(x, y int) Move {
	code := func(axis int) int { return (min(max(axis, -FullTilt), FullTilt) + tilts) % tilts }
	return Move(code(x) + tilts*code(y))
}

// Axes returns both axes, from -FullTilt to FullTilt.
func (m Move) Axes() (x, y int) {
	if m >= MoveCount {
		return 0, 0
	}
	return (int(m)%tilts+FullTilt)%tilts - FullTilt, (int(m)/tilts+FullTilt)%tilts - FullTilt
}

// Buttons is a set of held buttons. All but Fire, Sprint and Steady act when pressed,
// so repeating a lost input never repeats the action.
type Buttons uint8

// The buttons.
const (
	Fire   Buttons = 1 << iota
	Sprint         // at the wheel: the handbrake
	Dash           // in a seat: take the wheel, or else the turret, if it is free
	Reload
	Use // see World.UseOf; held to plant or defuse
	Throw
	Swap   // between the primary and the sidearm
	Steady // walk slowly and silently, aim better, and look through a scope

	AllButtons = 1<<iota - 1
)

// CommandKind says what a Command does. The numbers are stored in recordings.
type CommandKind uint8

// The kinds of command. One that doesn't apply, such as a Join of a taken slot, does nothing.
const (
	// Join fills a slot with Profile and Score. With NoTeam the rules choose the team.
	Join CommandKind = iota
	// Leave empties a slot.
	Leave
	// ChooseTeam moves a player, unless that would unbalance the people in the
	// teams. With NoTeam the rules choose.
	ChooseTeam
	// Spectate takes a player out of play.
	Spectate
	// Restart begins a new round at once.
	Restart

	CommandKindCount
)

// Command is a change to the match that doesn't come from a player's controls.
type Command struct {
	Kind    CommandKind
	Player  PlayerID
	Team    arena.Team
	Score   Score   // of a Join: what a returning player had
	Profile Profile // of a Join
}

// MaxNameBytes is the longest name, in UTF-8.
const MaxNameBytes = 48

// Profile says who a player is. It is part of the state, so that whatever
// vouches for a state vouches for who was playing.
type Profile struct {
	Name Name
	Key  [32]byte // the ed25519 public key; zero for a bot
	// Party is the same for friends, whom team balance keeps together; 0 is no party.
	Party uint32
}

// Bot reports whether the server plays this player.
func (p *Profile) Bot() bool { return p.Key == [32]byte{} }

// Name is UTF-8 text, padded with zeros.
type Name [MaxNameBytes]byte

// NameOf returns as many whole characters of text as fit.
func NameOf(text string) (name Name) {
	end := min(len(text), MaxNameBytes)
	for end > 0 && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	copy(name[:], text[:end])
	return name
}

// String returns the name as valid UTF-8.
func (n Name) String() string {
	text, _, _ := bytes.Cut(n[:], []byte{0})
	return string(bytes.ToValidUTF8(text, []byte("\uFFFD")))
}
