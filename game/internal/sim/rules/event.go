package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Player and Pos are set wherever they make sense. Their
// numbers are pinned: add new ones last, with a row in eventKinds.
const (
	Reloading EventKind = iota // Weapon
	DryFired
	Swapped  // Weapon
	Dashed   // Angle
	PickedUp // Amount: the arena.Kind; or Weapon, for a Drop
	Spawned
	Boarded
	Alighted
	talliedEnd // the kinds above are numbered by Player.Tally, which has room for no more

	Shot      // Weapon, Angle; Pos is the shooter's centre. One for all pellets.
	Thrown    // Weapon, Angle
	Impact    // a bullet stopped: From, Weapon, Surface; Angle is the surface's normal
	Ricochet  // as Impact, but the bullet flies on
	Hit       // Player hurt Victim by Amount with Weapon, coming From along Angle
	Explosion // Amount: the radius in fixed.Metres
	Crash     // bodies met; Amount: their speed in fixed.Metres a second

	Kill         // Player, or Nobody, killed Victim with Weapon
	Wrecked      // Amount: the TruckID
	CoreTaken    // Player began to drag it
	CoreLoaded   // Player drives the truck
	CoreDropped  // off a truck
	CoreReturned // to its base
	RoundStarted
	RoundEnded // Team won
	Joined
	Left
	ChangedTeam // to Team; NoTeam for spectating

	Footstep    // Amount: the terrain.Ground
	Pierced     // as Ricochet, but the bullet flies on from the far side
	Slashed     // a knife was swung: Angle
	SmokeBurst  // Amount: the radius in fixed.Metres
	FlashBurst  // likewise
	Dropped     // Weapon
	Bought      // Amount: the Order
	BombHandled // Player began to plant or defuse

	Assist // Player helped to kill Victim; it follows the Kill
	BombTaken
	BombDropped
	BombPlanted // Amount: the site
	BombDefused
	BombExploded
	Promoted // in a gun game; Amount: the new level, and Weapon its weapon
	SidesSwapped
	MatchEnded // Team won, or Player where everybody plays alone

	DoorOpened // by Player. Amount: an index into Setup.Openings; Pos and Angle are that object's
	DoorShut   // likewise, by Nobody
	Shattered  // likewise, a pane of glass

	EventKindCount
)

// eventKinds holds what the methods of EventKind return.
var eventKinds = [EventKindCount]struct {
	earshot             fixed.Metres
	atPlayer, confirmed bool
}{
	Reloading: {earshot: rustle, atPlayer: true},
	DryFired:  {earshot: rustle, atPlayer: true},
	Swapped:   {earshot: rustle, atPlayer: true},
	Dashed:    {earshot: rustle, atPlayer: true},
	PickedUp:  {earshot: rustle, atPlayer: true},
	Spawned:   {earshot: rustle, atPlayer: true},
	Boarded:   {earshot: rustle, atPlayer: true},
	Alighted:  {earshot: rustle, atPlayer: true},
	Shot:      {earshot: 45 * fixed.Metre, atPlayer: true},
	Thrown:    {earshot: rustle, atPlayer: true},
	Impact:    {earshot: thud},
	Ricochet:  {earshot: thud},
	Hit:       {earshot: thud},
	Explosion: {earshot: 70 * fixed.Metre},
	Crash:     {earshot: thud},

	Footstep:    {earshot: 14 * fixed.Metre, atPlayer: true},
	Pierced:     {earshot: thud},
	Slashed:     {earshot: rustle, atPlayer: true},
	SmokeBurst:  {earshot: thud},
	FlashBurst:  {earshot: 45 * fixed.Metre},
	Dropped:     {earshot: rustle},
	Bought:      {earshot: rustle, atPlayer: true},
	BombHandled: {earshot: thud, atPlayer: true},
	DoorOpened:  {earshot: rustle, atPlayer: true},
	DoorShut:    {earshot: rustle},
	Shattered:   {earshot: 30 * fixed.Metre},

	Kill: {confirmed: true}, Wrecked: {confirmed: true},
	CoreTaken: {confirmed: true}, CoreLoaded: {confirmed: true}, CoreDropped: {confirmed: true}, CoreReturned: {confirmed: true},
	RoundStarted: {confirmed: true}, RoundEnded: {confirmed: true},
	Joined: {confirmed: true}, Left: {confirmed: true}, ChangedTeam: {confirmed: true},
	Assist: {confirmed: true}, Promoted: {confirmed: true}, SidesSwapped: {confirmed: true}, MatchEnded: {confirmed: true},
	BombTaken: {confirmed: true}, BombDropped: {confirmed: true}, BombPlanted: {confirmed: true},
	BombDefused: {confirmed: true}, BombExploded: {confirmed: true},
}

// How far away sounds can be heard.
const (
	rustle = 12 * fixed.Metre
	thud   = 20 * fixed.Metre
	// EngineEarshot is for a driven truck, whose engine makes no event.
	EngineEarshot = 40 * fixed.Metre
)

// Earshot returns how far away an event can be heard, walls or no walls, and 0 if it makes
// no sound in the world. It is the one definition of hearing, for speakers, bots and detectors alike.
func (e *Event) Earshot() fixed.Metres {
	if e.Kind == Shot && e.Weapon < WeaponCount && weapons[e.Weapon].quiet {
		return rustle
	}
	return e.Kind.Earshot()
}

// Earshot returns the most that Event.Earshot is for this kind.
func (k EventKind) Earshot() fixed.Metres { return eventKinds[k].earshot }

// AtPlayer reports whether the event sounds where its player is, and not where their bullet or grenade went.
func (k EventKind) AtPlayer() bool { return eventKinds[k].atPlayer }

// NeedsConfirmation reports whether a client must not show a predicted event
// of this kind, because taking it back would be worse than showing it late.
func (k EventKind) NeedsConfirmation() bool { return eventKinds[k].confirmed }

// Surface is what a bullet or a body met.
type Surface uint8

// The surfaces.
const (
	Stone Surface = iota
	Wood
	Metal
	Shield // a person who can't be hurt just now
	Earth
)

// Event is an effect that leaves a step as data. It is no part of the state.
type Event struct {
	Kind           EventKind
	Tick           Tick
	Player, Victim PlayerID
	Team           arena.Team // Player's
	Weapon         Weapon
	Surface        Surface
	Friendly       bool // of a Hit or a Kill: Victim is Player's team-mate
	// Serial numbers the event among Player's of its kind. The events of a
	// bullet or a grenade have the serial of the Shot or the Thrown.
	Serial          uint32
	Pellet, Bounces uint8
	Pos, From       fixed.Vec
	Angle           fixed.Angle
	Amount          int32
}

// ID names an event by its kind, its players and its serial number, not by its tick
// or place in a list. So it stays the same when a rollback moves the event or
// puts others before it. IDs may recur after several seconds.
func (e *Event) ID() uint64 {
	part := uint64(e.Pellet)<<3 | uint64(e.Bounces&7)
	return uint64(e.Kind)<<56 | uint64(e.Player)<<48 | uint64(e.Victim)<<40 | part<<32 | uint64(e.Serial)
}

func (w *World) emit(e Event) {
	e.Tick = w.Tick()
	if e.Kind != Hit && e.Kind != Kill && e.Kind != Assist {
		e.Victim = Nobody
	}
	if e.Kind.NeedsConfirmation() {
		e.Serial = uint32(e.Tick)<<8 | uint32(len(w.events)&0xff)
	}
	w.events = append(w.events, e)
}

// emitFor reports something that a player did.
func (w *World) emitFor(id PlayerID, e Event) {
	p := w.players.Edit(int(id))
	e.Player, e.Team = id, p.Team
	e.Pos, _ = w.Place(id)
	if e.Kind < talliedEnd {
		p.Tally[e.Kind]++
		e.Serial = uint32(p.Tally[e.Kind])
	}
	w.emit(e)
}
