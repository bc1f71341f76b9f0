package recording

import (
	"fmt"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Extension ends the name of a recording.
const Extension = ".hsrec"

// Tick is a place in a recording. It counts sixtieths of a second through all
// of the matches, menus and pauses, whereas a rules.Tick counts one match's steps.
type Tick uint32

// Duration returns how long that many ticks take.
func (t Tick) Duration() time.Duration {
	return time.Duration(t) * time.Second / time.Duration(rules.Second)
}

// Source says what made a recording. The numbers are stored.
type Source uint8

// The sources.
const (
	FromServer Source = iota
	FromGame          // a player's session
	FromLab
	FromClip // an excerpt of another recording
)

// String returns "server", "session", "lab" or "clip".
func (s Source) String() string { return [...]string{"server", "session", "lab", "clip"}[s&3] }

// Turn is what the server applied in one tick. A File doesn't set Closes: see Segment.
type Turn struct {
	match.Turn
	// Hash is the low half of the state's hash after the tick.
	Hash uint32
}

// Step is one tick of a client's clock: it took an input and predicted with it.
// All of its ticks are the match's.
type Step struct {
	Player rules.PlayerID
	Tick   rules.Tick // the input's
	Input  rules.Input
	// The predicted state, at Predicted, was the state at Basis stepped with
	// guesses. Unless the link was very bad, Basis is Confirmed and Predicted is Tick.
	Confirmed, Basis, Predicted rules.Tick
	// RolledBack says that the prediction was made again since the step before.
	RolledBack bool
	// Astray says that the prediction rested on a state that the match track
	// doesn't hold, as after a desync. Match.Detour has it.
	Astray     bool
	Correction fixed.Metres // how far the rollback moved anything, to the centimetre
	Hash       uint32       // the low half of the predicted state's
}

// View is what the window showed, apart from the world and its HUD.
type View struct {
	Screen string
	// Menu is an encoded display list. Views that show the same share the bytes.
	Menu         []byte
	X, Y         float32 // the cursor, in the units of Menu
	CursorHidden bool
	// Scoreboard and LargeMap say what the player had called up on the HUD.
	Scoreboard, LargeMap bool
}

// NoteKind says what a Note is. The numbers are stored.
type NoteKind uint8

// The kinds of note.
const (
	Chat         NoteKind = iota // Player, or Nobody for the server, said Text
	Report                       // Player accused Target, giving Text as the reason
	Bookmark                     // Text
	Kill                         // Player, or Nobody, killed Target; Amount is the rules.Weapon
	RoundStarted                 // Amount is its number
	RoundEnded                   // Team won
	Joined                       // Target arrived, or was there when the recording began
	Left                         // Target went
	Correction                   // Client's largest in about a second; Amount is in centimetres
	ScreenShown                  // Text names the screen that came to the top

	noteKindCount
)

// String returns a word or two for the kind.
func (k NoteKind) String() string {
	if k >= noteKindCount {
		return fmt.Sprintf("note %d", uint8(k))
	}
	return [...]string{"chat", "report", "bookmark", "kill", "round started", "round ended", "joined", "left", "correction", "screen"}[k]
}

// Note is a line of chat, a report or a mark for the timeline. Its texts came
// from players, and are not cleaned.
type Note struct {
	Kind NoteKind
	// A File sets these five, and a Writer ignores them.
	At      Tick
	Match   *MatchTrack // nil for ScreenShown
	Segment *Segment    // whose receipt covers it; nil in a roster or a client track
	Tick    rules.Tick
	Client  int

	Player, Target   rules.PlayerID
	Name, TargetName string
	TargetKey        secure.PublicKey // zero for a bot, and in a Kill
	Team             arena.Team
	TeamOnly         bool
	Text             string
	Amount           uint32
}

// Arrival is the server's word on how one player's inputs reached it in the second up to Tick.
type Arrival struct {
	Tick    rules.Tick
	Player  rules.PlayerID
	Packets uint32 // that carried inputs, refused ones too
	// The range of how many ticks the newest input that the player claimed was ahead of the server.
	LeastEarly, MostEarly int32
}
